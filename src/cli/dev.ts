import { once } from "node:events";
import { resolve } from "node:path";
import type { Command } from "commander";
import type { Pipeline } from "../config/pipeline.ts";
import { explainFailure } from "../core/errors.ts";
import type { Results } from "../runner/results.ts";
import { command, type JobsOption, jobsOption, wholeNumber } from "./options.ts";
import { print, warn } from "./output.ts";

type Materials = { pipeline: Pipeline; results: Results };

const UNWATCHED = /(^|\/)(\.[^./][^/]*|node_modules)(\/|$)|^site\/dist/;
const PROSE = /^content\/.*\.(md|bib)$/;

export function register(program: Command): void {
  command(program, "dev", "preview the report, rebuilding and reloading as you edit", "dev --port 4000")
    .option("-p, --port <n>", "the port on 127.0.0.1; 0 takes any free one", wholeNumber(0, 65535), 4173)
    .addOption(jobsOption())
    .action(dev);
}

async function dev(options: JobsOption & { port: number }): Promise<void> {
  const [
    { findRoot },
    { SiteBuilder },
    { writeSite },
    { openPipeline, runWithProgress },
    { Preview },
    { projectPath },
    { watch },
  ] = await Promise.all([
    import("./site.ts"),
    import("../project/build.ts"),
    import("../project/site-folder.ts"),
    import("./project.ts"),
    import("../publish/preview.ts"),
    import("../core/files.ts"),
    import("chokidar"),
  ]);
  const root = findRoot();
  const builder = new SiteBuilder(root);
  const preview = new Preview();
  const address = await preview.listen(options.port);
  const changed = new Set<string>();
  let materials: Materials | undefined;
  let dependencies = new Set<string>();
  let queue = Promise.resolve();

  async function rebuild(): Promise<void> {
    const began = performance.now();
    if ([...changed].some((file) => !PROSE.test(file) || dependencies.has(file))) materials = undefined;
    changed.clear();
    try {
      if (!materials) {
        const pipeline = openPipeline(root);
        materials = { pipeline, results: await runWithProgress(pipeline, [...pipeline.steps.values()], options) };
        dependencies = new Set(filesRead(materials));
        watcher.add([...dependencies].map((file) => resolve(root, file)));
      }
      const site = { files: (await builder.render(materials.pipeline, materials.results)).files() };
      preview.show(site);
      warn(`Rebuilt in ${Math.round(performance.now() - began)} ms.`);
      writeSite(root, site.files);
    } catch (error) {
      warn(explainFailure(error));
      preview.show({ errors: explainFailure(error) });
    }
  }

  const watcher = watch(root, {
    ignoreInitial: true,
    ignored: (path) => UNWATCHED.test(projectPath(root, path)) && !dependencies.has(projectPath(root, path)),
    // Editors save in several steps.
    awaitWriteFinish: { stabilityThreshold: 20, pollInterval: 10 },
  });
  watcher.on("error", (error) => warn(explainFailure(error)));
  await once(watcher, "ready");
  watcher.on("all", (_event, path) => {
    if (changed.size === 0) queue = queue.then(rebuild);
    changed.add(projectPath(root, path));
  });
  queue = rebuild();
  await queue;
  print(`Serving ${address} until you press Ctrl-C.`);
}

function filesRead({ results }: Materials): string[] {
  return [...results.steps.keys()].flatMap((id) => {
    const { sources, inputs } = results.provenance(id);
    return [...sources, ...inputs].map(({ path }) => path);
  });
}
