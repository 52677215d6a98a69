// A paper may print our value on another scale.
import type { PrintedNumber } from "../../formats/numbers/printed.ts";

export interface Scale {
  /** Such as "percent" or "thousands". */
  name: string;
  /** From our value to the printed one, and back. */
  apply(ours: number): number;
  undo(printed: number): number;
}

export function multiplied(name: string, factor: number): Scale {
  return { name, apply: (value) => value * factor, undo: (value) => value / factor };
}

export const AS_IT_IS = multiplied("", 1);
export const PERCENT = multiplied("percent", 100);
export const PER_MILLE = multiplied("per mille", 1000);
export const EXP: Scale = { name: "exp", apply: Math.exp, undo: (value) => Math.log(Math.max(0, value)) };
export const ABS: Scale = { name: "abs", apply: Math.abs, undo: (value) => value };

const STATED: [words: RegExp, scale: Scale][] = [
  [/(?<![\d\s])\s*%|^%|per ?cent|\bpct\b/i, PERCENT],
  [/‰|per mille/i, PER_MILLE],
  [/\b(?:a?[OHR]R|IRR)s?\b|\b(?:[Oo]dds|[Hh]azard|[Rr]isk|[Rr]ate) [Rr]atio/, EXP],
  [/thousands|[(' ]0{3}s?\)|1,?000s/i, multiplied("thousands", 1e-3)],
  [/millions/i, multiplied("millions", 1e-6)],
];
const UNSCALED = [AS_IT_IS];

/** The scales that some words state, such as a heading and a label, after that of the value itself. */
export function statedScales(words: string): Scale[] {
  const stated = STATED.filter(([pattern]) => pattern.test(words));
  return stated.length > 0 ? [AS_IT_IS, ...stated.map(([, scale]) => scale)] : UNSCALED;
}

export function rescaled<Kind extends PrintedNumber>(number: Kind, scale: Scale): Kind {
  if (scale === AS_IT_IS) return number;
  const [low, high] = [number.low, number.high].map(scale.apply).sort((a, b) => a - b);
  // 100 × 0.07 is 7.000000000000001.
  const value = Number(scale.apply(number.value).toPrecision(15));
  return number.low === number.high ? { ...number, value, low: value, high: value } : { ...number, value, low, high };
}
