import { type ChildProcess, fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Problem } from "../../core/errors.ts";
import { distFile } from "../../core/files.ts";
import { hostEnvironment } from "../environment.ts";
import { endHost } from "../host/end.ts";
import { type HostMessage, outOfMemory, type Request } from "../host/messages.ts";
import { type Assignment, DEFAULT_MEMORY_MB, type Job, type Reply } from "../job.ts";

/**
 * The pool's end of a host. A thread alone would not do: when V8 cannot grow an array it aborts the whole process,
 * and only a process group can be ended with all that a command has started.
 */
export class HostProcess {
  isAlive = true;
  readonly #process: ChildProcess;
  /** Its name is short, as the path of a socket below it has at most 104 bytes. */
  readonly #temporaryFolder = join(realpathSync.native(tmpdir()), `rc${randomBytes(6).toString("base64url")}`);
  #assignment?: Assignment;
  #settle?: (reply: Reply) => void;

  constructor(echo: (text: string) => void) {
    let lastWords = "";
    this.#process = fork(distFile("host.js"), [this.#temporaryFolder], {
      execArgv: [],
      env: hostEnvironment(),
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      serialization: "advanced",
      // This makes it the leader of a group. On Windows it would open a console instead.
      detached: process.platform !== "win32",
    });
    this.#process.stderr?.on("data", (chunk) => {
      lastWords += chunk;
    });
    this.#process.on("message", (message: HostMessage) =>
      "printed" in message ? echo(message.printed) : this.#finish(message.reply, message.needsNewHost),
    );
    this.#process.on("error", ({ message }) => this.#finish({ problem: { cause: message } }, true));
    this.#process.on("close", (code, signal) => {
      const problem: Problem = /out of memory|invalid size/i.test(lastWords)
        ? outOfMemory(this.#assignment?.memory ?? DEFAULT_MEMORY_MB)
        : {
            cause: `Its process ${signal ? `was killed by ${signal}` : `ended with code ${code}`}. ${lastWords}`.trim(),
          };
      this.#finish({ problem }, true);
    });
  }

  run({ assignment, ...job }: Job): Promise<Reply> {
    const request: Request = { ...job, assignment: assignment === this.#assignment ? undefined : assignment };
    this.#assignment = assignment;
    return new Promise((settle) => {
      this.#settle = settle;
      this.#process.send(request);
    });
  }

  /** A task that it is running is never answered. */
  stop(): void {
    this.#settle = undefined;
    if (this.isAlive && this.#process.pid) endHost(this.#process.pid, this.#temporaryFolder);
    this.isAlive = false;
  }

  #finish(reply: Reply, needsNewHost = false): void {
    const settle = this.#settle;
    if (needsNewHost) this.stop();
    settle?.(reply);
  }
}
