// A shell that stays open, and runs one command after another. It starts a program in a fraction of Node's time.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";

export class Shell {
  readonly #process: ChildProcessByStdio<Writable, Readable, null>;
  readonly #answers: AsyncIterator<string>;

  static async ifItStarts(wrapper: string[]): Promise<Shell | undefined> {
    const shell = new Shell(wrapper);
    return (await shell.run("true")) === 0 ? shell : undefined;
  }

  /** `wrapper` is the command that starts it. */
  constructor([program, ...args]: string[]) {
    this.#process = spawn(program, [...args, "sh"], { stdio: ["pipe", "pipe", "ignore"] });
    // If it cannot start, its output ends, and so every request fails.
    for (const emitter of [this.#process, this.#process.stdin]) emitter.on("error", () => {});
    this.#answers = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
  }

  get pid(): number | undefined {
    return this.#process.pid;
  }

  /** The command's exit status. Undefined if the shell itself has ended. */
  async run(command: string): Promise<number | undefined> {
    this.#process.stdin.write(`{ ${command}; } < /dev/null > /dev/null; echo $?\n`);
    const { value, done } = await this.#answers.next();
    return done ? undefined : Number(value);
  }

  async stop(): Promise<void> {
    if (this.#process.kill("SIGKILL")) await once(this.#process, "exit");
  }
}
