// Turns what an interpreter reported into probes, much as a compiler writes a dependency file.

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Pipeline } from "../../config/pipeline.ts";
import { UserError } from "../../core/errors.ts";
import { isOutside } from "../../core/files.ts";
import type { Blob } from "../cache/blobs.ts";
import type { Cache } from "../cache/cache.ts";
import type { Success, TraceLine } from "../job.ts";
import { findOnPath, portablePath } from "../plan/executable.ts";
import { isIncidental } from "../system-paths.ts";
import { type Loaded, type Probe, readProbe } from "./probe.ts";

const PYTHON_PACKAGE = /(?:site|dist)-packages[/\\]([^/\\.-]+)/;
const R_PACKAGE_PARTS = ["DESCRIPTION", "NAMESPACE", "R", "libs", "data"];

/** How each interpreter is found, and what tells it where its packages are. */
const INTERPRETERS: Record<string, { programs: string[]; variables: string[] }> = {
  R: {
    programs: ["Rscript", "R"],
    variables: ["R_HOME", "R_LIBS", "R_LIBS_USER", "R_LIBS_SITE", "R_PROFILE_USER", "R_ENVIRON_USER"],
  },
  Python: {
    programs: ["python3", "python"],
    variables: ["PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "PYENV_VERSION"],
  },
};

export class LoadedRecorder {
  readonly #pipeline: Pipeline;
  readonly #cache: Cache;

  constructor(pipeline: Pipeline, cache: Cache) {
    this.#pipeline = pipeline;
    this.#cache = cache;
  }

  record({ lines, began }: NonNullable<Success["trace"]>, program: string): Blob {
    const { root } = this.#pipeline;
    const targetsOf = (wanted: string): string[] => lines.flatMap(([kind, target]) => (kind === wanted ? target : []));
    const writtenByTask = new Set(targetsOf("write").flatMap((path) => [path, dirname(path)]));
    const probes = new Map<string, Loaded["probes"][number]>();
    for (const line of lines) {
      for (const probe of this.#probesFor(line, program)) {
        const target = isAbsolute(probe.target) ? portablePath(root, probe.target) : probe.target;
        if (probes.has(probe.kind + target) || (!probe.owner && isIncidental(target))) continue;
        const { state, changedAt } = readProbe(probe, root, this.#cache.hashes);
        const hasChanged = changedAt > began && changedAt <= Date.now();
        // A file that the script merely mentions, and that changed as it ran, is one that it wrote.
        if (hasChanged && line[0] === "mention") continue;
        // Which version it read is unknown, so it gets a state that no file has, and reruns.
        const isUnknown = hasChanged && !writtenByTask.has(probe.target);
        probes.set(probe.kind + target, { ...probe, target, state: isUnknown ? "edited while the task ran" : state });
      }
    }
    const loaded: Loaded = {
      probes: [...probes].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, probe]) => probe),
      software: lines.flatMap(softwareIn),
      opened: targetsOf("opened"),
      ran: targetsOf("ran").filter((path) => !isOutside(path)),
    };
    return this.#cache.blobs.putText(JSON.stringify(loaded));
  }

  #probesFor([kind, target, detail]: TraceLine, program: string): Probe[] {
    switch (kind) {
      case "interpreter":
        return interpreterProbes(target, program);
      case "part":
        return [{ kind: "file", target, owner: detail }];
      case "shadow":
        return [{ kind: "presence", target, owner: detail }];
      case "package":
        return R_PACKAGE_PARTS.map((part) => ({
          kind: "tree",
          target: join(target, part),
          owner: `R package ${basename(target)}`,
        }));
      case "list":
        return [{ kind: detail === "deep" ? "deep listing" : "listing", target }];
      case "mention":
        return [{ kind: "file", target }];
      case "read": {
        this.#refuseOutput(target);
        const name = PYTHON_PACKAGE.exec(target)?.[1];
        return [{ kind: "file", target, owner: name && `Python package ${name}` }];
      }
      default:
        return [];
    }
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

function interpreterProbes(name: string, program: string): Probe[] {
  const { programs, variables } = INTERPRETERS[name];
  // The command's own program is in the key already. A shell script looks for an interpreter as it runs.
  const sought = /^(python[\d.]*|Rscript|R)(\.exe)?$/.test(basename(program)) ? [] : programs;
  // pyenv's python is a stand-in, which reads the chosen version from a file.
  const shims = programs
    .flatMap((sought) => findOnPath(sought) ?? [])
    .filter((path) => basename(dirname(path)) === "shims");
  return [
    ...sought.map((target): Probe => ({ kind: "program", target, owner: `the program ${target}` })),
    ...variables.map((target): Probe => ({ kind: "variable", target, owner: `the variable ${target}` })),
    ...shims.map((path): Probe => ({ kind: "file", target: join(path, "../../version"), owner: name })),
  ];
}

function softwareIn([kind, target, detail]: TraceLine): Loaded["software"] {
  if (kind === "interpreter" || kind === "version") return [{ name: target, version: detail || undefined }];
  if (kind !== "package" || !existsSync(join(target, "DESCRIPTION"))) return [];
  const description = readFileSync(join(target, "DESCRIPTION"), "utf8");
  // R's own packages have R's version.
  if (/^Priority: base/m.test(description)) return [];
  return [{ name: basename(target), version: /^Version:\s*(\S+)/m.exec(description)?.[1] }];
}
