// What the preview adds to every page: the progress of tasks, the errors, and a script that keeps the page current.
import { encodePath } from "../../core/text.ts";
import { toHtml } from "../../formats/html.ts";

export const EVENTS = "/.recount/events";

export interface PreviewState {
  /** Changes whenever pages may have. */
  version: number;
  progress: string;
  errors: string;
}

const STYLE = `
#recount-preview { position: fixed; z-index: 9; inset: auto 0 0; color: #fff; font: 14px/1.5 ui-monospace, monospace }
#recount-preview > * { margin: 0; border: 0; border-radius: 0; padding: .5em 1em; color: inherit; font: inherit; white-space: pre-wrap }
#recount-preview > :empty { display: none }
#recount-progress { background: #0b4577 }
#recount-errors { max-height: 50vh; overflow: auto; background: #5c1400 }
.outdated, .recount-old [data-step] { opacity: .55; outline: 2px dashed #b97700; outline-offset: 1px }
@media print { #recount-preview { display: none } }`;

/** A page that `isOld` was made before the last edit, and none of its results can be vouched for. */
export function withPreview(page: string, state: PreviewState, pageErrors: string, isOld: boolean): string {
  const errors = [...new Set([pageErrors, state.errors].flatMap((text) => text.split(/\n(?=\S)/)))]
    .filter(Boolean)
    .join("\n");
  const alert = `<pre id="recount-errors"${errors && ' role="alert"'}>${toHtml(errors)}</pre>`;
  const panel = `<div id="recount-preview"><p id="recount-progress" role="status">${toHtml(state.progress)}</p>${alert}</div>`;
  return `${page}<style>${STYLE}</style>${panel}<script>(${follow})("${EVENTS}", ${state.version}, ${isOld})</script>`;
}

/** Stands in for a page that is not there, with the way to those that are. */
export function missingPage(path: string, pages: readonly string[]): string {
  const links = pages.map((page) => `<li><a href="/${encodePath(page)}">${toHtml(page)}</a></li>`).join("");
  const head = '<meta charset="utf-8"><meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">';
  const list = links && `<p>The report has these pages:</p><ul>${links}</ul>`;
  return `<!doctype html>${head}<title>Not found</title><body style="font:1rem/1.6 system-ui;margin:2em"><h1>There is no ${toHtml(path)}</h1>${list}`;
}

/**
 * Runs in the browser, so it may use nothing outside itself. A browser keeps only six connections to a server,
 * so the tab that holds a lock listens for all.
 */
function follow(events: string, shownVersion: number, isOld: boolean): void {
  const tabs = new BroadcastChannel(events);
  const say = (text: string, mayBeOld: boolean): void => {
    (document.getElementById("recount-progress") as Element).textContent = text;
    document.documentElement.classList.toggle("recount-old", mayBeOld);
  };
  /** There is no state while the server does not answer. */
  const update = (state: PreviewState | null): void => {
    if (!state) say("The preview has stopped, so this page may be out of date. Start it again with: recount dev", true);
    else if (state.version !== shownVersion) location.reload();
    else say(state.progress, isOld);
  };
  const tell = (state: PreviewState | null): void => {
    tabs.postMessage(state);
    update(state);
  };
  document.documentElement.classList.toggle("recount-old", isOld);
  tabs.onmessage = ({ data }) => update(data);
  navigator.locks.request(events, () => {
    const source = new EventSource(events);
    source.onmessage = ({ data }) => tell(JSON.parse(data));
    source.onerror = () => tell(null);
    return new Promise(() => {});
  });
  // Something may have changed between the serving of this page and now.
  fetch(`${events}?once`).then(async (response) => update(await response.json()));
}
