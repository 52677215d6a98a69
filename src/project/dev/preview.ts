import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { unescape as decode } from "node:querystring";
import { lookup } from "mrmime";
import { explainFailure } from "../../core/errors.ts";
import { encodePath } from "../../core/text.ts";
import { EVENTS, missingPage, type PreviewState, withPreview } from "./preview-page.ts";

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;
/** A page that goes and one that comes within this time are taken for a renaming. */
const RENAMING_MS = 2000;

/** A site whose files are made as they are asked for. */
export interface LazySite {
  pages: readonly string[];
  /** Throws the problems of that one file. */
  file(path: string): string | Uint8Array | undefined;
}

/** Serves the last good site, with progress and errors laid over it, and reloads its pages. */
export class Preview {
  #site?: LazySite;
  #isBehind = false;
  readonly #state: PreviewState = { version: Date.now(), progress: "", errors: "" };
  readonly #listeners = new Set<ServerResponse>();
  /** As last served, to show beneath the errors of an edit that breaks them. */
  readonly #goodPages = new Map<string, string | Uint8Array>();
  readonly #renamed = new Map<string, string>();
  #lastChange: Record<string, { path: string; time: number }> = {};
  #open = (): void => {};
  /** Requests wait for the first site or error. */
  readonly #opened = new Promise<void>((resolve) => {
    this.#open = resolve;
  });

  async listen(port: number): Promise<string> {
    const server = createServer((request, response) => this.#respond(request, response)).listen(port, "127.0.0.1");
    await once(server, "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  }

  /** Without a site, the last one stays. */
  show(errors: string, site?: LazySite): void {
    if (site && this.#site) this.#noteRenaming(this.#site.pages, site.pages);
    if (site || errors !== this.#state.errors) this.#state.version++;
    this.#site = site ?? this.#site;
    if (site) this.#isBehind = false;
    this.#state.errors = errors;
    this.#open();
    this.#announce(this.#listeners);
  }

  /** No new site could be made, so the last one may have old results. */
  fallBehind(): void {
    if (!this.#isBehind) this.#state.version++;
    this.#isBehind = true;
  }

  showProgress(progress: string): void {
    if (progress === this.#state.progress) return;
    this.#state.progress = progress;
    this.#announce(this.#listeners);
  }

  #noteRenaming(before: readonly string[], after: readonly string[]): void {
    const only = (some: readonly string[], others: readonly string[]): string[] =>
      some.filter((path) => !others.includes(path));
    for (const [change, paths] of Object.entries({ gone: only(before, after), come: only(after, before) })) {
      if (paths.length === 1) this.#lastChange[change] = { path: paths[0], time: Date.now() };
    }
    const { gone, come } = this.#lastChange;
    if (!gone || !come || Math.abs(gone.time - come.time) > RENAMING_MS) return;
    this.#renamed.set(gone.path, come.path).delete(come.path);
    this.#lastChange = {};
  }

  #announce(listeners: Iterable<ServerResponse>): void {
    for (const listener of listeners) listener.write(`data: ${JSON.stringify(this.#state)}\n\n`);
  }

  async #respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // Another site could otherwise point its own name at this address and read an unpublished draft.
    if (!LOOPBACK.test(request.headers.host ?? "")) return void response.writeHead(403).end();
    await this.#opened;
    const [route, query] = (request.url ?? "/").split("?");
    response.setHeader("cache-control", "no-store");
    if (route !== EVENTS) this.#serve(decode(route).replace(/\/$/, "/index.html").slice(1), response);
    else if (query === "once") response.end(JSON.stringify(this.#state));
    else {
      this.#listeners.add(response.writeHead(200, { "content-type": "text/event-stream" }));
      response.on("close", () => this.#listeners.delete(response));
      this.#announce([response]);
    }
  }

  #serve(path: string, response: ServerResponse): void {
    const { content, errors } = this.#read(path);
    const moved = content === undefined && !errors && this.#renamed.get(path);
    if (moved) return void response.writeHead(302, { location: `/${encodePath(moved)}` }).end();
    const type = content === undefined ? "text/html" : (lookup(path) ?? "application/octet-stream");
    response.writeHead(content !== undefined ? 200 : errors || !this.#site ? 500 : 404, {
      "content-type": `${type}; charset=utf-8`,
    });
    if (type !== "text/html") return void response.end(content);
    if (content !== undefined) this.#goodPages.set(path, content);
    const page = content === undefined ? missingPage(path, this.#site?.pages ?? []) : Buffer.from(content).toString();
    response.end(withPreview(page, this.#state, errors, this.#isBehind || errors !== ""));
  }

  #read(path: string): { content?: string | Uint8Array; errors: string } {
    try {
      return { content: this.#site?.file(path), errors: "" };
    } catch (error) {
      return { content: this.#goodPages.get(path), errors: explainFailure(error) };
    }
  }
}
