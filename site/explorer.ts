import { advice } from "./explorer/advice.ts";
import { comparison } from "./explorer/comparison.ts";
import { mount } from "./explorer/tool.ts";

mount("advice", advice);
mount("comparison", comparison);

// A misspelt name would otherwise be passed over in silence. Links gather other names, so it stops nothing.
const unknown = [...new URLSearchParams(location.search).keys()].filter(
  (name) => !document.querySelector(`.explorer [name="${CSS.escape(name)}"]`),
);
const notice = document.getElementById("explorer-fallback") as HTMLElement;
if (unknown.length === 0) notice.remove();
else
  notice.textContent = `The address names “${unknown.join("”, “")}”, which no field here is called. It has no effect.`;
