// Superscripts and subscripts in plain text: Unicode's own where it has them all, and otherwise after ^ or _.
const pairs = (plain: string, small: string): Map<string, string> =>
  new Map([...plain].map((character, index) => [character, small[index]]));

const RAISED = pairs("0123456789+−-=()inT′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁱⁿᵀ′*");
const LOWERED = pairs("0123456789+−-=()ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ᵢⱼₖₙ");

export function raised(text: string): string {
  return inSmall(text, RAISED) ?? `^${grouped(text)} `;
}

export function lowered(text: string): string {
  return inSmall(text, LOWERED) ?? `_${grouped(text)} `;
}

/** In brackets, unless it is a single word or number, or has its own. */
export function grouped(text: string): string {
  return /^([\p{L}\p{M}\p{N}.₊₋′!]*|\([^()]*\))$/u.test(text) ? text : `(${text})`;
}

function inSmall(text: string, small: Map<string, string>): string | undefined {
  const characters = [...text.replaceAll(" ", "")].map((character) => small.get(character));
  return characters.every(Boolean) ? characters.join("") : undefined;
}
