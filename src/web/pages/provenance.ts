// The pages that say where a result came from: one for each step, and one for each file of code that a step runs.

import type { SiteConfig } from "../../config/site.ts";
import type { Step } from "../../config/step.ts";
import { provenancePage } from "../../document/addresses.ts";
import { type Materials, PageContext } from "../../document/context.ts";
import { type Blocks, blocks, heading, type Inlines, link, paragraph, plainText } from "../../document/nodes.ts";
import type { Report } from "../../document/report.ts";
import type { Block } from "../../document/tree.ts";
import { graphOf, nameOf, neighbours, type StepBox } from "./graph.ts";
import { stepGroups } from "./pipeline.ts";
import { Privacy } from "./privacy.ts";
import { facts, logSection, needsFacts, taskTable } from "./provenance/facts.ts";
import { LibraryCode } from "./provenance/library.ts";
import { pageCode } from "./provenance/page-code.ts";
import { RecomputeCommands, recomputeSection } from "./provenance/recompute.ts";
import { libraryPages, sourcePages } from "./provenance/source.ts";
import { findUses, type Uses } from "./provenance/uses.ts";
import { quotedValues, whereShown } from "./provenance/values.ts";

/** A page outside the reading order. Its blocks are made only when it is written. */
export interface SidePage {
  path: string;
  title: string;
  blocks(context: PageContext): Block[];
}

/** A page for each step, and one for each source file that a step runs. A page's `blocks` may call `report`. */
export function provenancePages(
  materials: Materials,
  { repository }: SiteConfig,
  privateFiles: ReadonlySet<string>,
  report: () => Report,
): SidePage[] {
  const { pipeline, results } = materials;
  const graph = graphOf(pipeline);
  const boxes = [...graph.values()].filter(({ id }) => results.steps.has(id));
  const privacy = new Privacy(pipeline.root, privateFiles);
  const library = new LibraryCode(results);
  const commands = new RecomputeCommands(pipeline, repository, privacy);
  const groups = new Map(stepGroups(materials, graph).flatMap((group) => group.boxes.map((box) => [box, group])));
  let uses: Uses | undefined;
  const codeByFile = new Map<string, string>();

  /** Many steps share a file, and each reading checks its hash. */
  function readCode(file: string): string {
    if (!codeByFile.has(file)) codeByFile.set(file, String(results.readFile(file) ?? ""));
    return codeByFile.get(file) as string;
  }

  function stepBlocks(context: PageContext, box: StepBox, step: Step): Blocks {
    uses ??= findUses(report(), materials);
    const shared = { context, privacy, library, commands, uses, readCode };
    return [
      whereShown(shared, box),
      quotedValues(shared, step),
      pageCode(shared, step),
      heading(2, "neighbours", "Its place in the pipeline"),
      neighbours(context, box),
      heading(2, "method", "How it is made"),
      facts(shared, box),
      recomputeSection(commands, step),
      logSection(shared, step),
      needsFacts(shared, box),
      step.matrix && taskTable(shared, step),
    ];
  }

  const stepPages = boxes.map((box): SidePage => {
    const { path } = provenancePage(pipeline, box);
    const name = nameOf(new PageContext(materials, path), box);
    const title = ["Provenance of ", box.claim ? ["“", name, "”"] : name];
    const group = groups.get(box);
    const back = group && link({ path: "pipeline.html", fragment: group.id }, group.title);
    return sidePage(path, title, back, (context) => stepBlocks(context, box, box.step as Step));
  });
  const codePages = [...sourcePages(results, boxes, { privacy, library, readCode }), ...libraryPages(library)];
  return [...stepPages, ...codePages.map(({ path, title, body }) => sidePage(path, title, undefined, body))];
}

function sidePage(path: string, title: Inlines, back: Inlines, body: (context: PageContext) => Blocks): SidePage {
  const titled = heading(1, "page-title", title);
  const trail = paragraph([link({ path: "pipeline.html" }, "Pipeline"), back && [" › ", back]], { classes: ["trail"] });
  return { path, title: plainText([titled]), blocks: (context) => blocks(trail, titled, body(context)) };
}
