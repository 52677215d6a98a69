import { appendFileSync } from "node:fs";
import type { Blobs } from "../cache/blobs.ts";
import type { Printed } from "../cache/manifest.ts";

const MOST_HELD = 1 << 16;
const TAIL_LENGTH = 4000;

export type Stream = "stdout" | "stderr";

/** What a task prints, in order. Beyond a little it goes to a file, so a task may print any amount. */
export class Log {
  readonly #file: () => string;
  readonly #echo?: (text: string) => void;
  readonly #tails = { stdout: "", stderr: "" };
  /** A line is kept whole, whatever the other stream prints meanwhile. */
  readonly #unfinished = { stdout: "", stderr: "" };
  #held = "";
  #hasSpilled = false;
  #error?: unknown;

  constructor(file: () => string, echo?: (text: string) => void) {
    this.#file = file;
    this.#echo = echo;
  }

  write(text: string, stream: Stream): void {
    this.#echo?.(text);
    this.#tails[stream] = (this.#tails[stream] + text).slice(-TAIL_LENGTH);
    const pending = this.#unfinished[stream] + text;
    const end = pending.length > MOST_HELD ? pending.length : pending.lastIndexOf("\n") + 1;
    this.#held += pending.slice(0, end);
    this.#unfinished[stream] = pending.slice(end);
    if (this.#held.length > MOST_HELD) this.#spill();
  }

  /** For a task that starts over. */
  clear(): void {
    for (const stream of ["stdout", "stderr"] as const) this.#tails[stream] = this.#unfinished[stream] = "";
    this.#held = "";
    this.#hasSpilled = false;
  }

  /** Where an error's message is likeliest to be. */
  tail(): string {
    return this.#tails.stderr || this.#tails.stdout;
  }

  keep(blobs: Blobs): Printed {
    this.#held += this.#unfinished.stdout + this.#unfinished.stderr;
    if (this.#hasSpilled) this.#spill();
    if (this.#error) throw this.#error;
    const wroteToStderr = this.#tails.stderr !== "" || undefined;
    if (this.#hasSpilled) return { log: blobs.takeFile(this.#file()), wroteToStderr };
    return this.#held ? { log: blobs.putText(this.#held), wroteToStderr } : {};
  }

  #spill(): void {
    try {
      appendFileSync(this.#file(), this.#held, { flag: this.#hasSpilled ? "a" : "w" });
    } catch (error) {
      // This runs in a stream's handler, where no caller could catch it.
      this.#error ??= error;
    }
    this.#hasSpilled = true;
    this.#held = "";
  }
}
