declare module "markdown-it-footnote" {
  export default function footnote(md: import("markdown-it").MarkdownIt): void;
}

declare module "markdown-it-container" {
  export default function container(md: import("markdown-it").MarkdownIt, name: string, options: object): void;
}

declare module "@citation-js/plugin-bibtex";

declare module "@citation-js/core" {
  export const plugins: {
    input: {
      data<T>(input: unknown, type: string): T[];
    };
  };
}
