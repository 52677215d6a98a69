import { parseHTML } from "linkedom";
import { eventually } from "./project.ts";

/** Starts `recount dev` in a project. `text` gives the words of its first page as served now. */
export async function preview(paper, flags = "") {
  const server = paper.start(`dev --port 0 ${flags}`.trim());
  await eventually(server.output).toContain("Serving");
  const [address] = /http:\S+/.exec(server.output());
  const text = async () => {
    const { document } = parseHTML(`<div>${await (await fetch(address)).text()}</div>`);
    return [...document.querySelectorAll("main, #recount-preview")].map((part) => part.textContent).join("\n");
  };
  return { ...server, address, text };
}
