import { advice } from "./explorer/advice.ts";
import { comparison } from "./explorer/comparison.ts";
import { mount } from "./explorer/tool.ts";

mount("advice", advice);
mount("comparison", comparison);
document.getElementById("explorer-fallback")?.remove();
