import pow from "@stdlib/math-base-special-pow";

const LOCALE = "en-US";

type Method = (...args: unknown[]) => unknown;

/** Removes what makes JavaScript's own functions differ between machines and Node versions. */
export function makePortable(): void {
  // Native powers differ by an ulp between Node versions. The native operator still decides BigInts and edge cases.
  Math.pow = (base, exponent) => {
    if (!Number.isFinite(base) || !Number.isFinite(exponent)) return base ** exponent;
    return exponent === 2 ? base * base : pow(base, exponent);
  };
  // The host's locale is "C", which ICU takes to be en-US only on some systems.
  for (const { prototype } of [Number, BigInt, Date, String]) {
    const methods = prototype as unknown as Record<string, Method>;
    for (const name of Object.getOwnPropertyNames(prototype).filter((key) => /locale/i.test(key))) {
      const native = methods[name];
      methods[name] = function (this: unknown, ...args: unknown[]): unknown {
        args[name === "localeCompare" ? 1 : 0] ??= LOCALE;
        return native.apply(this, args);
      };
    }
  }
}
