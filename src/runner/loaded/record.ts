// Turns a command's footprint into probes, much as a compiler writes a dependency file.

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import { UserError } from "../../core/errors.ts";
import { isOutside, projectPath } from "../../core/files.ts";
import type { Blob } from "../cache/blobs.ts";
import type { Cache } from "../cache/cache.ts";
import type { Footprint, Job, TraceLine } from "../job.ts";
import { portablePath } from "../plan/executable.ts";
import { isIncidental } from "../system-paths.ts";
import { probesFor } from "./outside.ts";
import { type Loaded, type Probe, readProbe } from "./probe.ts";
import type { ProjectView } from "./project-view.ts";
import { questionsOf } from "./wanted.ts";

/** The run that gave a result. */
export interface Attempt {
  job: Job;
  footprint: Footprint;
  /** The paths that its key stands for. */
  keyed: Set<string>;
}

export class LoadedRecorder {
  readonly #pipeline: Pipeline;
  readonly #cache: Cache;
  readonly #view: ProjectView;

  constructor(pipeline: Pipeline, cache: Cache, view: ProjectView) {
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#view = view;
  }

  record(step: Step, attempt: Attempt): Blob {
    const { footprint, keyed } = attempt;
    const probes = [...this.#inProject(step, attempt), ...this.#outside(attempt)];
    const loaded: Loaded = {
      probes: probes.sort((a, b) => (a.kind + a.target < b.kind + b.target ? -1 : 1)),
      questions: questionsOf(footprint, keyed).map((one) => ({ ...one, answer: this.#view.answer(step, one) })),
      software: footprint.outside.flatMap(softwareIn),
      opened: footprint.read,
      ran: footprint.ran.filter((path) => !isOutside(path)),
    };
    return this.#cache.blobs.putText(JSON.stringify(loaded));
  }

  /** For the files that it read beyond those in its key, and for the order of their times. */
  #inProject(step: Step, { job, footprint, keyed }: Attempt): Loaded["probes"] {
    const read = new Set([...footprint.read, ...footprint.perhapsRead]);
    const learnt = job.files.filter(({ path }) => read.has(path) && !keyed.has(path));
    const onDisk = job.files.map(({ path }) => path).filter((path) => !this.#pipeline.outputs.at(path));
    const links = new Set(job.files.flatMap(({ path, link }) => (link && !keyed.has(path) ? link.at : [])));
    const others = [...links].map((target): Probe => ({ kind: "link", target }));
    if (footprint.mayReadTimes)
      others.push({ kind: "order", target: onDisk.join("\n"), owner: "the order of files' times" });
    if (step.patch && learnt.some(({ path }) => job.command?.patch?.[path]))
      others.push({ kind: "file", target: step.patch });
    return [
      ...learnt.map(({ path, hash }) => ({ kind: "file" as const, target: path, state: hash })),
      ...others.map((probe) => ({ ...probe, state: readProbe(probe, this.#pipeline.root, this.#cache.hashes).state })),
    ];
  }

  #outside({ job, footprint: { outside, began } }: Attempt): Loaded["probes"] {
    const { root } = this.#pipeline;
    const writtenByTask = new Set(outside.flatMap(([kind, path]) => (kind === "write" ? [path, dirname(path)] : [])));
    const written = new Set<string>();
    const probes = new Map<string, Loaded["probes"][number]>();
    for (const line of outside) {
      const [kind, path] = line;
      if (kind === "write") written.add(path);
      // Reading back what it wrote is no dependency.
      if (written.has(path)) continue;
      if (kind === "read") this.#refuseOutput(path);
      for (const probe of probesFor(line, job.command?.argv[0] ?? "").flatMap(alsoFromHome)) {
        const target = isAbsolute(probe.target) ? portablePath(root, probe.target) : probe.target;
        if (probes.has(probe.kind + target) || (!probe.owner && isIncidental(target))) continue;
        const { state, changedAt } = readProbe(probe, root, this.#cache.hashes);
        const hasChanged = changedAt > began && changedAt <= Date.now();
        // A file that the script merely mentions, and that changed as it ran, is one that it wrote.
        if (hasChanged && (kind === "mention" || kind === "place")) continue;
        // Which version it read is unknown, so it gets a state that no file has, and reruns.
        const isUnknown = hasChanged && !writtenByTask.has(path);
        probes.set(probe.kind + target, { ...probe, target, state: isUnknown ? "edited while the task ran" : state });
      }
    }
    return [...probes.values()];
  }

  #refuseOutput(absolute: string): void {
    const { root, outputs } = this.#pipeline;
    const output = outputs.at(portablePath(root, absolute));
    if (!output) return;
    throw new UserError({
      cause: `It reads ${absolute} by its absolute path, where there is at best an old copy of what ${output.step.id} outputs.`,
      remedy: `Have it read ${output.written} by a relative path.`,
    });
  }
}

/** Whether the path was spelled in full or from ~ is not known, and the next run may have another home folder. */
function alsoFromHome(probe: Probe): Probe[] {
  const isPackage = probe.kind !== "presence" && /^(R|Python)( package |$)/.test(probe.owner ?? "");
  const path = isAbsolute(probe.target) && !isPackage ? projectPath(homedir(), probe.target) : "..";
  if (isOutside(path) || isIncidental(probe.target)) return [probe];
  return [probe, { ...probe, target: `~/${path}`, owner: probe.owner ?? `~/${path}` }];
}

function softwareIn([kind, target, detail]: TraceLine): Loaded["software"] {
  if (kind === "interpreter" || kind === "version") return [{ name: target, version: detail || undefined }];
  if (kind !== "package" || !existsSync(join(target, "DESCRIPTION"))) return [];
  const description = readFileSync(join(target, "DESCRIPTION"), "utf8");
  // R's own packages have R's version.
  if (/^Priority: base/m.test(description)) return [];
  return [{ name: basename(target), version: /^Version:\s*(\S+)/m.exec(description)?.[1] }];
}
