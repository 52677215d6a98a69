// Code as pages, in which every line has an address.

import { posix } from "node:path";
import { version } from "../../../../package.json";
import { groupBy } from "../../../core/group.ts";
import { provenancePage } from "../../../document/addresses.ts";
import type { PageContext } from "../../../document/context.ts";
import { type Blocks, code, type Inlines, link, separated } from "../../../document/nodes.ts";
import { entry } from "../../../document/parts.ts";
import type { Block, Definition, Destination, Inline } from "../../../document/tree.ts";
import { html, joined, raw, toHtml } from "../../../formats/html.ts";
import type { Results } from "../../../runner/results.ts";
import { nameOf, type StepBox } from "../graph.ts";
import type { LibraryCode, LibraryExport } from "./library.ts";
import type { StepContext } from "./step-context.ts";

/** Anything longer was generated, and would take seconds to colour. */
const LONGEST_COLOURED = 200_000;

interface CodePage {
  path: string;
  title: string;
  body(context: PageContext): Blocks;
}

export function sourceOf(file: string, line?: number): Destination {
  return { path: `provenance/source/${file}.html`, fragment: line ? `L${line}` : undefined };
}

function librarySourceOf(file: string, line?: number): Destination {
  return { path: `provenance/library/${file}.html`, fragment: line ? `L${line}` : undefined };
}

export function libraryLinks(used: LibraryExport[]): Inlines[] {
  const linked = ({ name, file, line }: LibraryExport): Inline => link(librarySourceOf(file, line), code(name));
  return [...groupBy(used, ({ library }) => library)].map(([library, own]) => [
    separated(own.map(linked), ", "),
    ` from ${library}`,
  ]);
}

export function sourcePages(
  results: Results,
  boxes: StepBox[],
  { privacy, library, readCode }: Pick<StepContext, "privacy" | "library" | "readCode">,
): CodePage[] {
  const runs = boxes.flatMap((box) => results.provenance(box.id).sources.map(({ path }) => ({ box, path })));
  const published = [...groupBy(runs, ({ path }) => path)].filter(([file]) => !privacy.isPrivate(file));
  return published.map(([file, own]) => ({
    path: sourceOf(file).path,
    title: file,
    body(context) {
      const { pipeline, cache } = context.materials;
      const text = privacy.scrubCode(readCode(file), file).replace(/\r\n?/g, "\n").trimEnd();
      const words = new Set(text.match(/\w+/g));
      const used = new Set(own.flatMap(({ box }) => library.usedBy(box.id).filter(({ name }) => words.has(name))));
      const steps = own.map(({ box }) => link(provenancePage(pipeline, box), nameOf(context, box)));
      const language = posix.extname(file).slice(1).toLowerCase();
      return [
        about([...entry("Run by", [separated(steps, " · ")]), ...entry("Calls", libraryLinks([...used]))]),
        listing(text.length > LONGEST_COLOURED ? toHtml(text).split("\n") : cache.call("highlight", text, language)),
      ];
    },
  }));
}

export function libraryPages(library: LibraryCode): CodePage[] {
  return library.usedFiles().map(([file, { lines, imports }]) => {
    const imported = imports.map((other) => link(librarySourceOf(other), other));
    return {
      path: librarySourceOf(file).path,
      title: `recount/${file}`,
      body: () => [
        about([
          ...entry("Part of", [`recount ${version}, under the MIT licence`]),
          ...entry("Imports", [imported.length > 0 && separated(imported, " · ")]),
        ]),
        listing(lines),
      ],
    };
  });
}

function about(items: Definition[]): Block {
  return { type: "definitionList", classes: ["facts"], items };
}

/** `lines` are HTML. */
function listing(lines: string[]): Block {
  const spans = lines.map((line, index) => html`<span class="line" id="L${index + 1}">${raw(line)}</span>`);
  const box = html`<pre class="numbered source" tabindex="0"><code>${joined(spans, "\n")}</code></pre>`;
  return { type: "rawBlock", format: "html", text: box.text };
}
