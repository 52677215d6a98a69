// A page opened from disk may not load a worker's file, so the worker gets the library as text.
// @ts-expect-error: TypeScript does not know text imports.
import library from "recount/stats" with { type: "text" };
import type * as Stats from "recount/stats";

type Library = Pick<typeof Stats, "advise" | "estimate" | "riskCurve">;

const WORKER = `onmessage = async ({ data: [name, args] }) => {
  try {
    const stats = await import(${JSON.stringify(`data:text/javascript;charset=utf-8,${encodeURIComponent(library)}`)});
    postMessage({ value: stats[name](...args) });
  } catch (error) {
    postMessage({ error });
  }
};`;
const WORKER_URL = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

/** Calls recount/stats off the page's thread, one call at a time. */
export class Background {
  #worker?: Worker;
  #busy = false;

  call<Name extends keyof Library>(name: Name, ...args: Parameters<Library[Name]>): Promise<ReturnType<Library[Name]>> {
    this.#worker ??= new Worker(WORKER_URL);
    const worker = this.#worker;
    this.#busy = true;
    worker.postMessage([name, args]);
    return new Promise((resolve, reject) => {
      worker.onerror = ({ message }) => reject(new Error(message ?? "This browser could not start the computation."));
      worker.onmessage = ({ data }) => {
        this.#busy = false;
        if (data.error) reject(data.error);
        else resolve(data.value);
      };
    });
  }

  /** Stops a call that is under way. Its promise never settles, so its stale result is never shown. */
  cancel(): void {
    if (!this.#worker || !this.#busy) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#busy = false;
  }
}
