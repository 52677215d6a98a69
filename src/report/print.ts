import { type Html, html, raw } from "./html.ts";
import { contents, type Frame, htmlDocument } from "./layout.ts";

const SITE = "https://site.invalid/";

export const PRINT_PATH = "whole-report.html";

/** The report as one document at the site's root, with links between its pages turned into links within it. */
export function printDocument(frame: Frame): string {
  const pages = frame.pages.filter(({ path }) => path !== "pipeline.html");
  const anchors = new Map(pages.map(({ address }, index) => [`/${address}`, `page${index}`]));

  function relink(markup: Html, address: string): Html {
    const prefix = anchors.get(`/${address}`);
    const resolve = (target: string): URL => new URL(target, SITE + address);
    const text = markup.text.replace(/<script\b.*?<\/script>/gs, "").replace(/<[a-z][^<>]*>/g, (tag) =>
      tag
        .replace(/ id="|url\(#/g, `$&${prefix}-`)
        .replace(/ (href|src)="(?![a-z]+:|\/\/)([^"]*)"/, (_, attribute, target) => {
          const { pathname, hash } = resolve(target);
          if (attribute === "src") return ` src=".${pathname}"`;
          // Downloads and provenance exist only in the site.
          return anchors.has(pathname) ? ` href="#${anchors.get(pathname)}${hash.replace("#", "-")}"` : "";
        }),
    );
    return raw(text);
  }

  const list = relink(contents({ ...frame, pages }, PRINT_PATH), PRINT_PATH);
  const articles = pages.map(({ address, body }, index) => [
    html`<article id="page${index}"${index === 0 && raw(' class="front"')}>${relink(body, address)}</article>\n`,
    index === 0 && pages.length > 3 && html`<article class="print-contents"><h1>Contents</h1>${list}</article>\n`,
  ]);
  return htmlDocument(frame, PRINT_PATH, frame.title, html`<main>${articles}</main>`);
}
