import type { Context } from "recount";
import { distinct } from "../../common/lists.ts";

export interface Rule {
  group: string;
  item: string;
  support: number;
  confidence: number;
  lift: number;
}

interface Interval {
  low: number;
  high: number;
}

/** The share of respondents in a group, or with an item, as each of its rules implies it. */
export interface Share extends Interval {
  name: string;
  /** `low` and `high` bound what all of these have in common. They cross if there is nothing. */
  implied: (Interval & { rule: string })[];
}

export interface Implications {
  rules: Rule[];
  group: Share[];
  item: Share[];
}

export type Needs = { association: Implications };

/** Half the last printed place. */
const ROUNDING = 0.0005;

export function implications({ inputs }: Context): Implications {
  const rules = inputs["rules.csv"].rows<Rule>();
  return {
    rules,
    group: shares(rules, "group", ({ support, confidence }) => quotient(support, confidence)),
    item: shares(rules, "item", ({ confidence, lift }) => quotient(confidence, lift)),
  };
}

/** One share for each group or item that is in more than one rule. */
function shares(rules: Rule[], side: "group" | "item", imply: (rule: Rule) => Interval): Share[] {
  return distinct(rules.map((rule) => rule[side])).flatMap((name) => {
    const implied = rules
      .filter((rule) => rule[side] === name)
      .map((rule) => ({ rule: `${rule.group} → ${rule.item}`, ...imply(rule) }));
    if (implied.length < 2) return [];
    return {
      name,
      implied,
      low: Math.max(...implied.map(({ low }) => low)),
      high: Math.min(...implied.map(({ high }) => high)),
    };
  });
}

function quotient(top: number, bottom: number): Interval {
  return { low: (top - ROUNDING) / (bottom + ROUNDING), high: (top + ROUNDING) / (bottom - ROUNDING) };
}
