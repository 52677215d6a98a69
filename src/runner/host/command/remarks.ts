// What a command's messages give away, where no tracer follows it.

const MISSING_FILE = /no such file|cannot (open|create|find|access|stat)|can't (open|cd)|(not|non-?) ?exist|ENOENT/i;
const MISSING_PROGRAM = /^(?<script>\S.*?): (?:line )?\d+: (?<name>\S+): (?:command )?not found$/;
const READ_ONLY = /read-?only (file ?system|database)|resource busy|cross-device link/i;
const QUOTED_OR_BARE = /['"‘`]([^'"’`]+)['"’`]|: (?:cannot (?:create|open) |can't cd to )?([^:'"‘`]+)(?=:|$)/g;
const MOST_KEPT = 200;

export class Remarks {
  /** What may be the paths of files that it did not find. */
  readonly missingFiles: string[] = [];
  /** Each program that a shell did not find, with the script that asked for it. */
  readonly missingPrograms: { line: string; script: string; name: string }[] = [];
  /** Whether it failed to change a file that the system keeps from it. */
  metReadOnly = false;
  #unfinished = "";

  read(text: string): void {
    const lines = (this.#unfinished + text).split("\n");
    this.#unfinished = (lines.pop() as string).slice(-4000);
    for (const line of lines) {
      this.metReadOnly ||= READ_ONLY.test(line);
      const { script, name } = MISSING_PROGRAM.exec(line)?.groups ?? {};
      if (name && this.missingPrograms.length < MOST_KEPT) this.missingPrograms.push({ line, script, name });
      if (this.missingFiles.length >= MOST_KEPT || !MISSING_FILE.test(line)) continue;
      for (const [, quoted, bare] of line.matchAll(QUOTED_OR_BARE)) this.missingFiles.push(quoted ?? bare);
    }
  }
}
