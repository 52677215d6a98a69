/** How JSON and CSV spell a number that is not finite; any other value is returned as it is. */
export function spellNonFinite<T>(value: T): T | string {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  return Number.isNaN(value) ? "NaN" : value > 0 ? "Inf" : "-Inf";
}

/** The numbers that those spellings stand for. */
export const NON_FINITE = new Map([Infinity, -Infinity, Number.NaN].map((value) => [spellNonFinite(value), value]));

/** JSON as users and other programs read it. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, (_key, item) => spellNonFinite(item), indent);
}
