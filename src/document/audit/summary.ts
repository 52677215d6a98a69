// How many claims have each verdict. On the web every count leads to the claims that it counts.
import { type Tally, tallies } from "../../audit/audit.ts";
import { counted } from "../../core/text.ts";
import type { Verdict } from "../../core/types.ts";
import type { PageContext } from "../context.ts";
import { type Blocks, heading, type Inlines, inStyle, link, paragraph, plain, span, table } from "../nodes.ts";
import { webLink } from "../parts.ts";
import { badge, verdictWords } from "../passes/claims.ts";
import { type ClaimGroup, type Filter, isJudged } from "./groups.ts";
import { LINES_ID } from "./lines.ts";

const MEANINGS: Record<Verdict, string> = {
  reproduced: "The recomputed results meet the claim’s rule.",
  partly: "The results meet some of the rule.",
  plausible: "The results are consistent with the claim, but no finite standard error exists.",
  misprint: "It fails as printed, and holds after one stated, obvious correction.",
  "not-reproduced": "The results do not meet the rule.",
  "not-checkable": "The source gives too little to check the claim.",
};
/** Marks a count of claims that assume something. */
const ASSUMING = "*";

export function summary(context: PageContext, groups: ClaimGroup[]): Blocks {
  const { audited, observed } = context.materials;
  const all = tallies(audited);
  const items = all.flatMap((tally) =>
    counts(tally).map(({ count, filter }) => {
      const isAssuming = filter.assumes === "yes";
      const line = plain(
        inStyle("strong", countLink(context, String(count), filter)),
        " ",
        badge(tally.verdict, isAssuming ? "see each claim" : undefined),
        " ",
        span({}, meaningOf(tally, isAssuming)),
      );
      return { content: [line] };
    }),
  );
  const observations = countLink(context, counted(observed.length, "observation"), { verdict: "observation" });
  return [
    heading(2, "audit-summary", "Summary"),
    items.length > 0 && { type: "list", classes: ["tally"], items },
    observed.length > 0 &&
      paragraph(["Not counted, and with no verdict: ", observations, " of our own."], { classes: ["small-print"] }),
    groups.length > 1 && all.length > 0 && byGroup(context, groups, all),
  ];
}

function meaningOf({ verdict, outright }: Tally, isAssuming: boolean): string {
  if (!isAssuming) return MEANINGS[verdict];
  return `${outright > 0 ? "The same" : MEANINGS[verdict].slice(0, -1)}, given what we had to supply or correct.`;
}

/** The claims that assume something are counted apart. */
function counts({ verdict, outright, assuming }: Tally): { count: number; filter: Filter }[] {
  const both: { count: number; filter: Filter }[] = [
    { count: outright, filter: assuming > 0 ? { verdict, assumes: "no" } : { verdict } },
    { count: assuming, filter: { verdict, assumes: "yes" } },
  ];
  return both.filter(({ count }) => count > 0);
}

function countLink({ path }: PageContext, words: string, filter: Filter): Inlines {
  const query = `?${new URLSearchParams({ ...filter })}`;
  return webLink({ path, query, fragment: LINES_ID }, words);
}

function byGroup(context: PageContext, groups: ClaimGroup[], all: Tally[]): Blocks {
  function cell(tally: Tally | undefined, group: string): Inlines {
    if (!tally) return "–";
    return counts(tally).map(({ count, filter }, index) => {
      const words = filter.assumes === "yes" ? `${count}${ASSUMING}` : `${count}`;
      return [index > 0 && "\u00a0+\u00a0", countLink(context, words, { ...filter, study: group })];
    });
  }
  const rows = groups.map(({ id, title, items }) => {
    const own = tallies(items.filter(isJudged));
    const ofVerdict = ({ verdict }: Tally): Tally | undefined => own.find((tally) => tally.verdict === verdict);
    return [link({ path: context.path, fragment: id }, title), ...all.map((tally) => cell(ofVerdict(tally), title))];
  });
  return [
    {
      ...table(["Study", ...all.map(({ verdict }) => verdictWords(verdict))], rows),
      classes: ["by-study"],
      columns: [{}, ...all.map(() => ({ align: "center" as const }))],
    },
    all.some(({ assuming }) => assuming > 0) &&
      paragraph(`${ASSUMING} With an assumption.`, { classes: ["small-print"] }),
  ];
}
