// pdfLaTeX knows few characters beyond those of western Europe. The source keeps them all, and this tells it of each.
import { throwIfAny } from "../../core/errors.ts";
import type { Files } from "../../core/folder.ts";
import { allNodes, type Manuscript } from "../manuscript.ts";
import { describeCharacter, placeOfText } from "../text.ts";
import { asGlyphs } from "../typst/pictures.ts";

const KNOWN =
  /[\t\n -~\u00a0-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017eȘșȚț–—‘’‚“”„†‡•…‰‹›€™]/;
/** Their letters join, reorder or run from the right, so they cannot be set one at a time. */
const SHAPED = /[\p{M}\u0590-\u08ff\u0900-\u0dff]/u;

const SYMBOLS: Record<string, string> = Object.fromEntries(
  String.raw`α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi π\pi
  ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi
  Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega −- ±\pm ×\times ÷\div ⋅\cdot ∗* ≤\leq ≥\geq ≠\neq ≈\approx ∼\sim ≡\equiv ∝\propto ≪\ll ≫\gg
  ∞\infty ∈\in ∉\notin ⊂\subset ⊆\subseteq ∪\cup ∩\cap ∅\emptyset ∀\forall ∃\exists ∂\partial ∇\nabla ∑\sum ∏\prod ∫\int
  √\surd →\rightarrow ←\leftarrow ↔\leftrightarrow ⇒\Rightarrow ⇔\Leftrightarrow ↦\mapsto ′{}' ℓ\ell ℝ\mathbb{R}
  ℕ\mathbb{N} ℤ\mathbb{Z} ✓\checkmark ⁻{}^{-} ⁺{}^{+}`
    .split(/\s+/)
    .map((pair) => [pair[0], `\\ensuremath{${pair.slice(1)}}`]),
);
const SPACES: Record<string, string> = {
  "\u2002": "\\enspace",
  "\u2003": "\\quad",
  "\u2009": "\\,",
  "\u200a": "\\,",
  "\u202f": "\\,",
  "\u2011": "\\mbox{-}",
  "\u200b": "\\hspace{0pt}",
};

const GLYPH_MACROS = String.raw`% A character that pdfLaTeX has no font for is a page of glyphs.pdf, unless a package has defined it.
\protected\def\glyph#1#2{\mbox{\raisebox{-0.25em}[0.8em][0.15em]{\includegraphics[page=#1,height=1.2em]{glyphs.pdf}}}}
\AtBeginDocument{\pdfstringdefDisableCommands{\def\glyph#1#2{\unichar{"#2}}}}
\newcommand{\provideglyph}[3]{\ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{#3}\fi}
`;

/** The declarations that these texts need, and any file that those read. */
export function declareCharacters(
  root: string,
  texts: string[],
  manuscript: Manuscript,
): { declarations: string; files: Files } {
  const used = [...new Set(texts.join(""))].filter((sign) => sign in SYMBOLS || !KNOWN.test(sign)).sort();
  const code = (sign: string): string => (sign.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
  const spelling = (sign: string): string | undefined =>
    SYMBOLS[sign] ?? SPACES[sign] ?? scripted(sign) ?? (/[\p{Cf}\p{Variation_Selector}]/u.test(sign) ? "" : undefined);
  const drawn = used.filter((sign) => spelling(sign) === undefined);
  throwIfAny(
    drawn
      .filter((sign) => SHAPED.test(sign) || /\p{Cc}/u.test(sign))
      .map((sign) => ({
        place: placeOfText(allNodes(manuscript), sign),
        cause: `pdfLaTeX cannot set the character ${describeCharacter(sign)}.`,
        remedy: "Write it as a formula or in Latin letters, or export the PDF or the Word file.",
      })),
  );
  const spelt = used.flatMap((sign) =>
    drawn.includes(sign) ? [] : `\\DeclareUnicodeCharacter{${code(sign)}}{${spelling(sign)}}\n`,
  );
  if (drawn.length === 0) return { declarations: spelt.join(""), files: new Map() };
  const glyphs = drawn.map((sign, index) => {
    // Chinese and Japanese have no spaces for a line to break at.
    const gap = /[\u3000-\u9fff\uff00-\uffef]/.test(sign) ? "\\hspace{0pt plus 0.1em}" : "";
    return `\\provideglyph{${sign}}{${code(sign)}}{\\glyph{${index + 1}}{${code(sign)}}${gap}}\n`;
  });
  return {
    declarations: [...spelt, GLYPH_MACROS, ...glyphs].join(""),
    files: new Map([["glyphs.pdf", asGlyphs(root, drawn, manuscript)]]),
  };
}

function scripted(sign: string): string | undefined {
  if (/[⁰⁴-⁹ⁿ]/.test(sign)) return `\\textsuperscript{${sign.normalize("NFKC")}}`;
  return /[₀-₉]/.test(sign) ? `\\textsubscript{${sign.normalize("NFKC")}}` : undefined;
}
