import { collect, type Place, UserError } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";
import { lookUp } from "../runner/look-up.ts";
import { provenancePath, relativeAddress } from "./addresses.ts";
import { claimList, verdictLink } from "./claims.ts";
import type { Report } from "./context.ts";
import { renderFloat } from "./float.ts";
import { formatNumber } from "./format.ts";
import { type Content, type Html, html, joined, markup, raw, withoutLinks } from "./html.ts";
import type { Heading } from "./page.ts";
import { renderGrid } from "./table.ts";
import { type CitedItem, LABEL, SLOT_MARK, type Slot, type SlotOf, type Template } from "./template.ts";

const PROSE_DIGITS = 6;
const SLOT = new RegExp(`${SLOT_MARK}(\\d+)${SLOT_MARK}`, "g");

/** A template, and where each of its lines came from. */
export interface Origin {
  template: Template;
  placeOf(line: number): Place;
}

/** Fills in templates for one page of the site. What goes wrong is added to the report's problems. */
export class Writer {
  readonly report: Report;
  readonly #path: string;

  constructor(report: Report, path: string) {
    this.report = report;
    this.#path = path;
  }

  address(path: string, fragment?: string): string {
    return relativeAddress(this.#path, path, fragment);
  }

  /** Adds a file to the site, and gives a link that downloads it. */
  download(path: string, content: string, text: string): Html {
    this.report.addresses.files.set(path, content);
    return html`<a href="${this.address(path)}" download>${text}</a>`;
  }

  /** A phrase of Markdown that was written outside a page, at `place`. */
  phrase(text: string, place: Place): Html {
    if (/^[\p{L}\p{N} ,.()%=]*$/u.test(text)) return html`${text}`;
    return this.write({ template: this.report.cache.call("compileMarkdown", text, true), placeOf: () => place });
  }

  write(origin: Origin): Html {
    const { markup, problems } = origin.template;
    this.report.problems.push(...problems.map(({ line, ...problem }) => ({ ...problem, place: origin.placeOf(line) })));
    return this.fill(markup, origin);
  }

  fill(text: string, origin: Origin): Html {
    const filled = text.replace(SLOT, (_, index) => {
      const slot = origin.template.slots[index];
      return markup(collect(this.report.problems, () => this.#slot(slot, origin), origin.placeOf(slot.line)));
    });
    return raw(filled);
  }

  /** A heading's number and words. */
  headingText(heading: Heading, origin: Origin): Html {
    const number = this.report.outline.numbers.get(heading);
    return html`${number && html`<span class="section-number">${number}</span> `}${this.fill(heading.markup, origin)}`;
  }

  reference(label: string): Html {
    const { labels } = this.report.outline;
    const target = labels.get(label);
    if (!target) throw new UserError({ cause: `Unknown reference @${label}.`, remedy: suggest(label, labels.keys()) });
    const title = raw(target.slot.type === "heading" ? target.slot.markup.replace(SLOT, "…") : "");
    return html`<a href="${this.address(target.page.path, label)}">${target.name ?? withoutLinks(title)}</a>`;
  }

  #slot(slot: Slot, origin: Origin): Content {
    const fill = (text: string): Html => this.fill(text, origin);
    const place = origin.placeOf(slot.line);
    switch (slot.type) {
      case "heading":
        return html`<h${slot.level} id="${slot.id}">${this.headingText(slot, origin)}</h${slot.level}>\n`;
      case "equation":
        return html`<a class="equation-number" href="#${slot.label}">(${this.report.outline.numbers.get(slot)})</a>`;
      case "float":
        return renderFloat(this, slot, fill(slot.body), fill(slot.caption));
      case "table":
        return renderGrid({
          head: slot.head.map(fill),
          rows: slot.rows.map((row) => row.map(fill)),
          align: slot.align,
        });
      case "value":
        return slot.format === "verdict" ? verdictLink(this, slot.path) : this.#value(slot);
      case "mention":
        return LABEL.test(slot.key)
          ? this.reference(slot.key)
          : this.#source(slot.key, (names, year) => `${names} (${year})`);
      case "citation":
        return this.#citation(slot.items);
      case "link":
        return this.report.addresses.link(this.#path, slot.target, place);
      case "claims":
        return claimList(this, slot.prefix);
    }
  }

  #value({ path, format }: SlotOf<"value">): Content {
    const found = lookUp(this.report.results, path);
    if (!found) return undefined;
    const { step, value } = found;
    if (format && typeof value !== "number") {
      const cause = `{{ ${path} }} is ${JSON.stringify(value)}, which is not a number.`;
      throw new UserError({ cause, remedy: `Remove "| ${format}".` });
    }
    const text = typeof value === "number" ? formatNumber(value, format, PROSE_DIGITS) : String(value);
    return html`<a class="value" href="${this.address(provenancePath(step))}" title="Computed: ${path}">${text}</a>`;
  }

  #citation(items: CitedItem[]): Html {
    const parts = items.map(({ key, prefix, suffix, omitsAuthor }) => {
      const link = LABEL.test(key)
        ? this.reference(key)
        : this.#source(key, (names, year) => (omitsAuthor ? year : `${names} ${year}`));
      return html`${prefix}${link}${suffix}`;
    });
    return items.every(({ key }) => LABEL.test(key)) ? joined(parts, ", ") : html`(${joined(parts, "; ")})`;
  }

  #source(key: string, style: (names: string, year: string) => string): Html {
    const { names, year, id } = this.report.bibliography.cite(key);
    return html`<a class="citation" href="${this.address("references.html", id)}">${style(names, year)}</a>`;
  }
}
