import type { Context, Finding } from "recount";
import { passed, verdictOf } from "../../common/findings.ts";
import type { Needs } from "./experiments.ts";

type Measure = "support" | "confidence" | "lift";

export function thresholds({ params, needs }: Context<Record<Measure, number>, Needs>): Finding {
  const { rules } = needs.association;
  const measures: Measure[] = ["support", "confidence", "lift"];
  const checks = rules.map((rule) => measures.every((measure) => rule[measure] > params[measure]));
  const least = measures.map((measure) => `${measure} ${Math.min(...rules.map((rule) => rule[measure]))}`);
  return {
    verdict: verdictOf(checks),
    found: `${passed(checks)} rules pass. The least values are ${least.join(", ")}.`,
  };
}

export function consistency({ params: { side }, needs }: Context<{ side: "group" | "item" }, Needs>): Finding {
  const shares = needs.association[side];
  const checks = shares.map(({ low, high }) => low <= high);
  return {
    verdict: verdictOf(checks),
    found: `The rules agree for ${passed(checks)} ${side}s that appear more than once.`,
    table: {
      rows: shares.map(({ name, implied, low, high }) => ({ [side]: name, rules: implied.length, low, high })),
      columns: [
        { key: side, label: side === "group" ? "Group" : "Item" },
        { key: "rules", label: "Rules" },
        { key: "low", label: "Share at least", format: "fixed(4)" },
        { key: "high", label: "At most", format: "fixed(4)" },
      ],
    },
  };
}
