// Claims as any page shows them. The audit page has the whole of each.
import type { AuditedClaim } from "../audit/audit.ts";
import { UserError } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";
import type { Verdict } from "../core/types.ts";
import { type Html, html } from "./html.ts";
import type { Writer } from "./writer.ts";

export function badge(verdict: Verdict): Html {
  return html`<span class="verdict ${verdict}">${verdict.replace("-", " ")}</span>`;
}

export function verdictLink(writer: Writer, name: string): Html | undefined {
  const { pipeline, audited } = writer.report;
  const names = pipeline.claims.map((claim) => claim.name);
  if (!names.includes(name))
    throw new UserError({ cause: `There is no claim "${name}".`, remedy: suggest(name, names) });
  const verdict = audited.find(({ claim }) => claim.name === name)?.verdict;
  return (
    verdict &&
    html`<a class="verdict-link" href="${writer.address("audit.html", `claim-${name}`)}">${badge(verdict)}</a>`
  );
}

/** A rule's finding may quote data, so it is text; a reason for not checking is the author's Markdown. */
export function finding(writer: Writer, { claim, found }: AuditedClaim): Html {
  return claim.unchecked ? writer.phrase(found, claim.locate("unchecked")) : html`${found}`;
}

export function claimList(writer: Writer, prefix: string): Html {
  const { pipeline, audited } = writer.report;
  const names = pipeline.claims.map(({ name }) => name);
  if (!names.some((name) => name.startsWith(prefix))) {
    throw new UserError({ cause: `No claim's name starts with "${prefix}".`, remedy: suggest(prefix, names) });
  }
  const items = audited
    .filter(({ claim }) => claim.name.startsWith(prefix))
    .map((item) => {
      const { name, says, locate } = item.claim;
      const found = html`<span class="found">${finding(writer, item)}</span>`;
      return html`<li>${verdictLink(writer, name)}<div>${writer.phrase(says, locate("says"))} ${found}</div></li>\n`;
    });
  return html`<ul class="claim-list">\n${items}</ul>\n`;
}
