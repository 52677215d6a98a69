// Keeps out whatever could change a result without changing its key. It guards against accidents, not attacks.
import { UserError } from "../../core/errors.ts";
import type { StackMapper } from "./stack-mapper.ts";

const READ_REMEDY = 'List the file under "inputs" in the pipeline, and read it with inputs[path].text().';
const FETCH_REMEDY = 'Save what it would get in a file, and list that under "inputs".';
const RANDOM_REMEDY = "Use the random() that the function receives.";

const PURE_MODULES =
  /^(assert|buffer|console|events|path|perf_hooks|process|querystring|stream|string_decoder|timers|url|util|zlib)(\/|$)/;

const builtin = process.getBuiltinModule as (name: string) => object | undefined;

export class Sandbox {
  #task?: { stacks: StackMapper; refusal?: UserError };

  constructor() {
    this.#guardClock();
    const refuse = (what: string, remedy: string) => (): never => this.#refuse(what, remedy);
    Object.assign(globalThis, {
      fetch: refuse("fetch", FETCH_REMEDY),
      WebSocket: new Proxy(class {}, { construct: refuse("WebSocket", FETCH_REMEDY) }),
    });
    Object.assign(process, {
      cwd: () => "/",
      getBuiltinModule: (name: string) => this.require(name),
      exit: (code = 0) => this.#refuse(`process.exit(${code})`, "Return a result, or throw an error."),
    });
    // Loading Web Crypto takes a while, so it waits for a first use.
    Object.defineProperty(globalThis, "crypto", { get: () => this.require("crypto") });
  }

  async run(random: () => number, stacks: StackMapper, task: () => unknown): Promise<unknown> {
    const globals = new Set(Object.keys(globalThis));
    this.#task = { stacks };
    Math.random = random;
    try {
      const result = await task();
      // A refusal that the task caught would leave a result computed without the thing that it wanted.
      if (this.#task.refusal) throw this.#task.refusal;
      return result;
    } finally {
      this.#task = undefined;
      for (const name of Object.keys(globalThis)) if (!globals.has(name)) Reflect.deleteProperty(globalThis, name);
      for (const name of Object.keys(process.env)) delete process.env[name];
    }
  }

  /** Node's modules as a task sees them. Importing one is harmless; calling what reaches outside is refused. */
  require(specifier: string): unknown {
    const name = specifier.replace(/^node:/, "");
    const module = builtin(specifier);
    if (!module)
      this.#refuse(`Loading "${specifier}" at run time`, "Import it by a fixed path at the top of the file.");
    if (PURE_MODULES.test(name)) return module;
    if (name === "crypto") return this.#refusing(module, name, RANDOM_REMEDY, /random|generate|webcrypto/i);
    if (name.startsWith("fs")) return this.#refusing(module, name, READ_REMEDY);
    return this.#refusing(module, name, `${FETCH_REMEDY} Another program runs as a "command" experiment.`);
  }

  #refusing(module: object, name: string, remedy: string, refused: RegExp = /^/): object {
    const members = Object.keys(module).map((key): [string, PropertyDescriptor] => {
      const get = (): unknown => {
        const member = Reflect.get(module, key);
        if (!refused.test(key) || !member) return member;
        if (typeof member === "object") return this.#refusing(member, `${name}.${key}`, remedy);
        if (typeof member !== "function") return member;
        const refuse = (): never => this.#refuse(`${name}.${key}`, remedy);
        return new Proxy(member, { apply: refuse, construct: refuse });
      };
      return [key, { get, enumerable: true }];
    });
    return Object.defineProperties({}, Object.fromEntries(members));
  }

  #refuse(what: string, remedy: string): never {
    throw this.#refusal(what, remedy).error;
  }

  #refusal(what: string, remedy: string): { error: UserError; isOwn: boolean } {
    const error = new UserError({ cause: `${what} is refused in a task, which must be repeatable.`, remedy });
    const isOwn = this.#task?.stacks.blamesOwnCode(error) ?? false;
    if (isOwn && this.#task) this.#task.refusal ??= error;
    return { error, isOwn };
  }

  /** The user's code may not read the clock. Packages often do as they load, so for them it stands still. */
  #guardClock(): void {
    const now = (): number => {
      const { error, isOwn } = this.#refusal("Reading the date or time", 'Pass the date under "params".');
      if (isOwn) throw error;
      return 0;
    };
    Date.now = now;
    globalThis.Date = new Proxy(Date, {
      apply: (Native) => new Native(now()).toString(),
      construct: (Native, args, target) => Reflect.construct(Native, args.length > 0 ? args : [now()], target),
    });
    // A date format that is given no date takes the present.
    const format = Object.getOwnPropertyDescriptor(Intl.DateTimeFormat.prototype, "format")?.get;
    Object.defineProperty(Intl.DateTimeFormat.prototype, "format", {
      get(this: Intl.DateTimeFormat): (date?: Date | number) => string {
        return (date = now()) => format?.call(this)(date);
      },
    });
    const { formatToParts } = Intl.DateTimeFormat.prototype;
    Intl.DateTimeFormat.prototype.formatToParts = function (date = now()) {
      return formatToParts.call(this, date);
    };
    performance.now = now;
    process.uptime = now;
    process.hrtime = Object.assign((): [number, number] => [now(), 0], { bigint: () => BigInt(now()) });
  }
}
