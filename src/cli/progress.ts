import type { TaskOutcome } from "../runner/outcome.ts";
import type { Observer } from "../runner/run.ts";

const REDRAW_MS = 80;
const BAR_WIDTH = 24;

/** Reports a run on stderr: a line for each task that ran or could not, and on a terminal a bar beneath them. */
export class Progress implements Observer {
  readonly #counts = { computed: 0, cached: 0, failed: 0, skipped: 0 };
  readonly #wroteToStderr: string[] = [];
  #total = 0;
  #settled = 0;
  #pending = "";
  #timer?: NodeJS.Timeout;
  #began = 0;

  start(total: number): void {
    this.#total = total;
    this.#began = performance.now();
    this.#timer = setInterval(() => this.#flush(this.#bar()), REDRAW_MS).unref();
  }

  settled({ name, status, reason, result }: TaskOutcome): void {
    this.#settled++;
    if (status === "stale" || status === "waiting") return;
    this.#counts[status]++;
    if (status === "cached") return;
    this.#pending += `${status.padEnd(8)} ${name} (${reason})\n`;
    for (const warning of result?.warnings ?? []) this.#pending += `  ${name} ${warning}\n`;
    if (result?.failures) this.#pending += `  ${name} failed, which is a finding in the report.\n`;
    if (result?.wroteToStderr) this.#wroteToStderr.push(name);
  }

  log(text: string): void {
    this.#pending += text;
  }

  finish(): void {
    clearInterval(this.#timer);
    const tally = Object.entries(this.#counts).flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []));
    const [first] = this.#wroteToStderr;
    const logs = first
      ? ` ${this.#wroteToStderr.length} wrote to stderr; see, for one: recount log ${/[^\w./-]/.test(first) ? `"${first}"` : first}`
      : "";
    if (tally.length > 0) this.#pending += `Tasks: ${tally.join(", ")}.${logs}\n`;
    this.#flush("");
  }

  #bar(): string {
    const done = Math.round((BAR_WIDTH * this.#settled) / Math.max(this.#total, 1));
    const seconds = ((performance.now() - this.#began) / 1000).toFixed(0);
    return `${"█".repeat(done)}${"░".repeat(BAR_WIDTH - done)} ${this.#settled}/${this.#total} tasks, ${seconds} s`;
  }

  #flush(bar: string): void {
    const lines = this.#pending.replace(/[^\n]$/, "$&\n");
    this.#pending = "";
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[2K${lines}${bar}`);
    else if (lines) process.stderr.write(lines);
  }
}
