import fileChanges from "./file-changes.R";
import hooks from "./hooks.R";
import pageObjects from "./page-objects.R";
import progress from "./progress.R";
import result from "./result.R";
import run from "./run.R";
import savedChunks from "./saved-chunks.R";
import sessionState from "./session-state.R";
import start from "./start.R";

const parts = [start, hooks, progress, pageObjects, fileChanges, sessionState, savedChunks, run, result];

/** Within `local`, since the global environment is the page's. */
export const knit = `local({\n${parts.join("\n")}})\n`;
