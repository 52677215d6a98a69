import katex from "katex";

/** Calls KaTeX with the settings that every format shares, and gives its answer or what is wrong with the formula. */
export function withKatex<Answer>(
  displayMode: boolean,
  call: (options: katex.KatexOptions) => Answer,
): Answer | { fault: string } {
  try {
    return call({
      displayMode,
      // Those of common LaTeX packages that KaTeX spells otherwise.
      macros: { "\\mathbbm": "\\mathbb", "\\mathds": "\\mathbb", "\\mbox": "\\text", "\\qedhere": "" },
      strict: false,
      // KaTeX would show such a command in red and carry on.
      trust: ({ command }) => {
        throw new Error(`${command} is not supported`);
      },
    });
  } catch (error) {
    const { rawMessage, message } = error as katex.ParseError;
    return { fault: rawMessage ?? message };
  }
}

/** A formula as HTML and MathML. */
export function typeset(tex: string, displayMode: boolean): { html: string } | { fault: string } {
  return withKatex(displayMode, (options) => ({ html: katex.renderToString(tex, options) }));
}
