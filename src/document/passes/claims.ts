// Claims as any page shows them. The audit page has the whole of each.
import type { AuditedClaim, AuditedObservation } from "../../audit/audit.ts";
import type { Claim } from "../../config/claim.ts";
import { examinedIds } from "../../config/claim-needs.ts";
import { UserError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import type { Verdict } from "../../core/types.ts";
import type { Materials, PageContext } from "../context.ts";
import { div, inlines, link, plain, plainText, span } from "../nodes.ts";
import type { Block, Destination, Inline } from "../tree.ts";

export type Examined = AuditedClaim | AuditedObservation;

/** The claims and observations that have a finding, in the declared order. */
export function examinedClaims({ pipeline, audited, observed }: Materials): Examined[] {
  const byClaim = new Map<Claim, Examined>([...audited, ...observed].map((item) => [item.claim, item]));
  return pipeline.claims.flatMap((claim) => byClaim.get(claim) ?? []);
}

export function cardOf({ name }: Claim): Destination {
  return { path: "audit.html", fragment: `claim-${name}` };
}

export function verdictWords(verdict: Verdict): string {
  return verdict.replace("-", " ");
}

/** `assumes` is what the verdict rests on, in plain words. */
export function badge(verdict: Verdict, assumes?: string): Inline {
  const words = verdictWords(verdict);
  return { type: "verdict", verdict, assumes, content: inlines(assumes ? `${words}, with an assumption` : words) };
}

function badgeOf(context: PageContext, { claim, verdict }: AuditedClaim): Inline {
  return badge(verdict, claim.assumes && plainText(context.phrase(claim.assumes, claim.locate("assumes"))));
}

/** A claim's badge, or the words that stand in its place for an observation. */
export function markOf(context: PageContext, item: Examined): Inline {
  return "verdict" in item ? badgeOf(context, item) : span({ classes: ["observation"] }, "our observation");
}

/** A rule's finding may quote data, so it is text; a reason for not checking is the author's Markdown. */
export function finding(context: PageContext, { claim, found }: AuditedObservation): Inline[] {
  return claim.unchecked ? context.phrase(found, claim.locate("unchecked")) : inlines(found);
}

/** What the source says, or what we observe. */
export function statement(context: PageContext, { says, isObservation, locate }: Claim): Inline[] {
  return context.phrase(says, locate(isObservation ? "observes" : "says"));
}

/** The attribute by which a preview knows that what is shown of a claim is out of date. */
export function stepsOf(claim: Claim): Record<string, string> {
  return { "data-step": examinedIds(claim).join(" ") };
}

function linkToCard(claim: Claim, content: Inline): Inline {
  return link(cardOf(claim), content, { classes: ["verdict-link"], attributes: stepsOf(claim) });
}

/** `{{ name | verdict }}` */
export function verdictLink(context: PageContext, name: string): Inline[] {
  const { pipeline, audited } = context.materials;
  const claim = pipeline.claims.find((each) => each.name === name);
  if (!claim) {
    const names = pipeline.claims.map((each) => each.name);
    throw new UserError({ cause: `There is no claim "${name}".`, remedy: suggest(name, names) });
  }
  if (claim.isObservation) {
    const remedy = `Link to it, as in [this observation](/audit.md#claim-${name}).`;
    throw new UserError({ cause: `"${name}" is an observation, which has no verdict.`, remedy });
  }
  const item = audited.find((each) => each.claim === claim);
  return inlines(item ? linkToCard(claim, badgeOf(context, item)) : "…");
}

/** `{{< claims prefix >}}` */
export function claimList(context: PageContext, prefix: string): Block {
  const names = context.materials.pipeline.claims.map(({ name }) => name);
  if (!names.some((name) => name.startsWith(prefix))) {
    throw new UserError({ cause: `No claim's name starts with "${prefix}".`, remedy: suggest(prefix, names) });
  }
  const listed = examinedClaims(context.materials).filter(({ claim }) => claim.name.startsWith(prefix));
  const items = listed.map((item) => {
    const { claim } = item;
    const remark = (name: string, lead: string, text: string | undefined, key: string) =>
      text && [" ", span({ classes: [name] }, lead, context.phrase(text, claim.locate(key)))];
    const text = plain(
      statement(context, claim),
      " ",
      span({ classes: ["found"] }, finding(context, item)),
      remark("assumes", "Assumes: ", claim.assumes, "assumes"),
      remark("correction", "Correction: ", "verdict" in item ? item.correction : undefined, "correction"),
    );
    return { content: [plain(linkToCard(claim, markOf(context, item))), div({}, text)] };
  });
  return { type: "list", classes: ["claim-list"], items };
}
