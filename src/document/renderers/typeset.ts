import katex from "katex";

/** A formula as HTML and MathML, or what is wrong with it. */
export function typeset(tex: string, displayMode: boolean): { html: string } | { fault: string } {
  try {
    const html = katex.renderToString(tex, {
      displayMode,
      // Those of common LaTeX packages that KaTeX spells otherwise.
      macros: { "\\mathbbm": "\\mathbb", "\\mathds": "\\mathbb", "\\mbox": "\\text", "\\qedhere": "" },
      strict: false,
      // KaTeX would show such a command in red and carry on.
      trust: ({ command }) => {
        throw new Error(`${command} is not supported`);
      },
    });
    return { html };
  } catch (error) {
    const { rawMessage, message } = error as katex.ParseError;
    return { fault: rawMessage ?? message };
  }
}
