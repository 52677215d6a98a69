import { UserError } from "../core/errors.ts";

/** Half of the longest string that V8 can make, since a value is held as text and as objects at once. */
export const LARGEST_VALUE = 256_000_000;

export function valueTooLarge(): UserError {
  return new UserError({
    cause: `Its value is larger than the limit of ${LARGEST_VALUE / 1e6} MB.`,
    remedy: 'Write large data to a file, in a script that lists it under "outputs"; or return only what is needed.',
  });
}
