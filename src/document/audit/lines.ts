// A line for each claim, and the form that filters them. theme/scripts/audit.ts does the filtering.
import { tallies } from "../../audit/audit.ts";
import type { Verdict } from "../../core/types.ts";
import { type Html, html } from "../../formats/html.ts";
import type { PageContext } from "../context.ts";
import { type Blocks, div, heading, link, paragraph, plain } from "../nodes.ts";
import { repeatedTitle } from "../parts.ts";
import { cardOf, type Examined, markOf, stepsOf, verdictWords } from "../passes/claims.ts";
import type { Block, List } from "../tree.ts";
import { type ClaimGroup, type Filter, filterAttributes } from "./groups.ts";

export const LINES_ID = "audit-claims";

const DID_NOT_HOLD: Verdict[] = ["misprint", "partly", "not-reproduced"];

type Choice = [value: string, label: string];

export function claimLines(context: PageContext, groups: ClaimGroup[]): Blocks {
  const lists = groups.map(({ title, items }) =>
    div({ attributes: { "data-study": title } }, groups.length > 1 && paragraph(title, { classes: ["part"] }), {
      type: "list",
      items: items.map((item) => line(context, item)),
    }),
  );
  return [
    heading(2, LINES_ID, "Claim by claim"),
    div({ tag: "nav", classes: ["claim-lines"], attributes: { "aria-labelledby": LINES_ID } }, lists),
  ];
}

function line(context: PageContext, item: Examined): List["items"][number] {
  const { claim } = item;
  const title = link(cardOf(claim), repeatedTitle(context, claim.title, claim.locate("title")));
  return {
    attributes: { ...filterAttributes(item), ...stepsOf(claim) },
    content: [plain(title, " ", markOf(context, item))],
  };
}

export function filterForm({ materials: { audited, observed } }: PageContext, groups: ClaimGroup[]): Block {
  const verdicts: Choice[] = [
    [DID_NOT_HOLD.join(), "did not hold as printed"],
    ...tallies(audited).map(({ verdict }): Choice => [verdict, verdictWords(verdict)]),
  ];
  if (observed.length > 0) verdicts.push(["observation", "none: our observations"]);
  const titles = groups.map(({ title }): Choice => [title, title]);
  const assumptions: Choice[] = [
    ["no", "with none"],
    ["yes", "with one"],
  ];
  const menus = [
    menu("verdict", "Verdict", verdicts),
    groups.length > 1 && menu("study", "Study", titles),
    audited.some(({ claim }) => claim.assumes) && menu("assumes", "Assumption", assumptions),
  ];
  const status = html`<p><span role="status"></span> <a href="?">Show all</a></p>`;
  // The script shows it, as it does nothing without one.
  return { type: "rawBlock", format: "html", text: html`<form id="audit-filter" hidden>${menus}${status}</form>`.text };
}

function menu(name: keyof Filter, label: string, choices: Choice[]): Html {
  const options = [["", "any"], ...choices].map(([value, text]) => html`<option value="${value}">${text}</option>`);
  return html`<div><label for="filter-${name}">${label}</label><select id="filter-${name}" name="${name}">${options}</select></div>`;
}
