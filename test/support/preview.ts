import { JSDOM } from "jsdom";
import { eventually } from "./project.ts";

/** Starts `recount dev` in a project. `text` gives the words of its first page as served now. */
export async function preview(paper, flags = "") {
  const server = paper.start(`dev --port 0 ${flags}`.trim());
  await eventually(server.output).toContain("Serving");
  const [address] = /http:\S+/.exec(server.output());
  const text = async () => {
    const { document } = new JSDOM(await (await fetch(address)).text()).window;
    return [...document.querySelectorAll("main, #recount-preview")].map((part) => part.textContent).join("\n");
  };
  return { ...server, address, text };
}
