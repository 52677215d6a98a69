import { normalQuantile } from "../numeric/normal-quantile.ts";

/**
 * A 2×2 table: `a` events and `b` non-events in group 1, `c` and `d` in group 2. For the marginal ratio the cells count
 * pairs: `a` with the event both times, `b` the first time only, `c` the second time only, and `d` neither.
 */
export interface CountTable {
  study?: string;
  a: number;
  b: number;
  c: number;
  d: number;
}

/** `x1` events in person-time `t1` in group 1, and `x2` in `t2` in group 2. */
export interface RateTable {
  study?: string;
  x1: number;
  t1: number;
  x2: number;
  t2: number;
}

export type StudyTable = CountTable | RateTable;

export function isRateTable(table: StudyTable): table is RateTable {
  return "t1" in table;
}

/** Throws a RangeError unless the counts are whole and the times are possible. */
export function checkCounts(table: StudyTable): void {
  if (isRateTable(table)) {
    checkRate(table.x1, table.t1, 1);
    checkRate(table.x2, table.t2, 2);
  } else {
    checkCount(table.a, "a");
    checkCount(table.b, "b");
    checkCount(table.c, "c");
    checkCount(table.d, "d");
  }
}

function checkCount(count: number, name: string): void {
  if (Number.isSafeInteger(count) && count >= 0) return;
  throw new RangeError(`The count ${name} is ${count}. Give a whole number from 0 to 2⁵³ − 1.`);
}

function checkRate(events: number, time: number, group: number): void {
  checkCount(events, `x${group}`);
  // The bounds keep products of times from overflowing.
  if ((time >= 1e-30 && time <= 1e30) || (time === 0 && events === 0)) return;
  throw new RangeError(`The person-time t${group} is ${time}. Give a number from 1e-30 to 1e30.`);
}

/** Why a table says nothing about its odds ratio or rate ratio (a zero margin), or undefined if it does. */
export function zeroMargin(table: StudyTable): string | undefined {
  if (isRateTable(table)) {
    if (table.t1 === 0 || table.t2 === 0) return `no person-time in group ${table.t1 === 0 ? 1 : 2}`;
    return table.x1 + table.x2 === 0 ? "no events in either group" : undefined;
  }
  const { a, b, c, d } = table;
  if (a + b === 0) return c + d === 0 ? "nobody in either group" : "nobody in group 1";
  if (c + d === 0) return "nobody in group 2";
  if (a + c === 0) return "no events in either group";
  return b + d === 0 ? "everyone has the event, which informs only the relative risk" : undefined;
}

/** The probability that an interval at this level leaves on each side. */
export function tailOf(level = 0.95): number {
  if (level > 0 && level < 1) return (1 - level) / 2;
  throw new RangeError(`The level is ${level}. Give a number between 0 and 1, such as 0.95.`);
}

/** How many standard errors a Wald interval at this level reaches to each side. */
export function criticalValue(level?: number): number {
  return -normalQuantile(tailOf(level));
}
