export { drawing as wrap } from "../figure/draw.ts";
