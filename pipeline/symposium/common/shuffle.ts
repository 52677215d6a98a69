import type { Random } from "recount/numeric";

/** Some of the items, without replacement and in random order. */
export function drawSample<T>(random: Random, items: T[], size: number): T[] {
  const pool = [...items];
  return Array.from({ length: size }, () => pool.splice(Math.floor(random() * pool.length), 1)[0]);
}
