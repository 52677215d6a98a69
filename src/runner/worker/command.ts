import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, parse, resolve } from "node:path";
import type { ProcessOutput } from "zx/core";
import { type Place, type Problem, UserError } from "../../core/errors.ts";
import { exec } from "../../core/exec.ts";
import { withScratch } from "../../core/folder.ts";
import { toJson } from "../../core/json.ts";
import { decodeResult, encodeResult } from "../../core/result.ts";
import type { Assignment, Reply, Request } from "../messages.ts";
import type { Snapshot } from "../recipe.ts";
import { parseCommandOutput } from "./command-output.ts";

const SCRATCH_REMEDY = "A command sees only the files that it names and its inputs: list any other under inputs.";

export async function runCommand(
  assignment: Assignment,
  request: Request,
  log: (text: string) => void,
): Promise<Reply> {
  try {
    return await withScratch(async (scratch) => {
      const { cwd, argv } = stage(scratch, assignment);
      const output = await exec(argv, { cwd, input: standardInput(assignment, request) });
      const stderr = output.stderr.replaceAll(`${cwd}/`, "");
      if (!output.ok) return { problem: explainExit(output, stderr, assignment.command?.scripts ?? {}) };
      if (stderr) log(stderr);
      return { result: encodeResult(parseCommandOutput(output.stdout)) };
    });
  } catch (error) {
    return { problem: error instanceof UserError ? error.problems[0] : { cause: (error as Error).message } };
  }
}

function explainExit({ signal, exitCode }: ProcessOutput, stderr: string, scripts: Record<string, Snapshot>): Problem {
  const ending = signal ? `was killed by ${signal}` : `exited with code ${exitCode}`;
  const lastLines = stderr.trimEnd().split("\n").slice(-20).join("\n  | ");
  return {
    place: scriptLine(stderr, scripts),
    cause: `The command ${ending}.${lastLines && `\n  | ${lastLines}`}`,
    remedy: /no such file|no module|cannot (open|find)|not found/i.test(stderr) ? SCRATCH_REMEDY : undefined,
  };
}

/** Copies the command's files into the scratch folder, where relative paths lead as they do in the project. */
function stage(scratch: string, { command, inputs }: Assignment): { cwd: string; argv: string[] } {
  const { root, folder, scripts, argv } = command as NonNullable<Assignment["command"]>;
  const staged = (file: string): string => {
    const path = resolve(root, file);
    return join(scratch, path.slice(parse(path).root.length));
  };
  mkdirSync(staged(folder), { recursive: true });
  for (const { file, bytes } of Object.values({ ...scripts, ...inputs })) {
    mkdirSync(dirname(staged(file)), { recursive: true });
    writeFileSync(staged(file), bytes, { mode: statSync(resolve(root, file)).mode | 0o200 });
  }
  const arguments_ = argv.map((argument, index) => {
    if (!Object.hasOwn(scripts, argument)) return argument;
    const { file, bytes } = scripts[argument];
    // A binary, such as a virtual environment's Python, finds its libraries from where it lies.
    if (index === 0 && String.fromCharCode(bytes[0], bytes[1]) !== "#!") return resolve(root, file);
    return isAbsolute(argument) ? staged(file) : argument;
  });
  return { cwd: staged(folder), argv: arguments_ };
}

function standardInput({ needs }: Assignment, { params, seed }: Request): string {
  return `${toJson({
    params: decodeResult(params),
    needs: Object.fromEntries(Object.entries(needs).map(([name, text]) => [name, decodeResult(text)])),
    // From 1 to 2³¹ − 1, which R's set.seed and every other generator accept.
    seed: 1 + (Number.parseInt(seed.slice(0, 12), 16) % 0x7fffffff),
  })}\n`;
}

/** Finds `fit.py", line 3` or `fit.R:3` in an interpreter's message. */
function scriptLine(stderr: string, scripts: Record<string, Snapshot>): Place | undefined {
  const places = [...stderr.matchAll(/([^\s"'(:/\\]+)(?:", line |:|#|: line )(\d+)/g)].flatMap(([, name, line]) => {
    const script = Object.values(scripts).find(({ file }) => parse(file).base === name);
    return script ? { file: script.file, line: Number(line) } : [];
  });
  return stderr.includes("most recent call last") ? places.at(-1) : places[0];
}
