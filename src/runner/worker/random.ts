import mt19937 from "@stdlib/random-base-mt19937";

type Uniform = () => number;

/** Uniform doubles with 53 random bits, from a Mersenne Twister seeded by all 256 bits of `seed`. */
export function seededRandom(seed: string): Uniform {
  // Seeding takes longer than a small task, so it waits for the first draw.
  let next: Uniform | undefined;
  return () => {
    next ??= twister(seed);
    return next();
  };
}

function twister(seed: string): Uniform {
  const words = (seed.match(/.{8}/g) as string[]).map((word) => Number.parseInt(word, 16));
  return (mt19937.factory({ seed: words }) as unknown as { normalized: Uniform }).normalized;
}
