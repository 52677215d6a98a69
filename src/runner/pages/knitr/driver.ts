import hooks from "./hooks.R";
import progress from "./progress.R";
import result from "./result.R";
import run from "./run.R";
import savedChunks from "./saved-chunks.R";
import start from "./start.R";

/** Within `local`, since the global environment is the page's. */
export const knit = `local({\n${[start, hooks, progress, savedChunks, run, result].join("\n")}})\n`;
