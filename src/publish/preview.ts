import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { lookup } from "mrmime";
import type { Files } from "../core/folder.ts";
import { decodeAddress } from "../report/addresses.ts";
import { html, raw } from "../report/html.ts";

const EVENTS = "/.recount/events";
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;
const OVERLAY_STYLE =
  "position:fixed;z-index:9;inset:auto 0 0;max-height:60vh;overflow:auto;margin:0;padding:1em;border-radius:0;background:#5c1400;color:#fff;font:14px/1.5 monospace;white-space:pre-wrap";

/** Serves the last good site from memory, with the latest errors laid over it, and reloads its pages. */
export class Preview {
  #files: Files = new Map();
  #errors = "";
  #version = Date.now();
  readonly #listeners = new Set<ServerResponse>();

  async listen(port: number): Promise<string> {
    const server = createServer((request, response) => this.#respond(request, response)).listen(port, "127.0.0.1");
    await once(server, "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  }

  show(update: { files: Files } | { errors: string }): void {
    if ("files" in update) this.#files = update.files;
    this.#errors = "errors" in update ? update.errors : "";
    this.#version++;
    for (const listener of this.#listeners) this.#announce(listener);
  }

  #announce(listener: ServerResponse): void {
    listener.write(`data: ${this.#version}\n\n`);
  }

  #respond(request: IncomingMessage, response: ServerResponse): void {
    const route = decodeAddress((request.url ?? "/").split("?")[0]);
    // Another site could otherwise point its own name at this address and read an unpublished draft.
    if (!LOOPBACK.test(request.headers.host ?? "")) response.writeHead(403).end();
    else if (route === EVENTS) {
      this.#listeners.add(response.writeHead(200, { "content-type": "text/event-stream" }));
      response.on("close", () => this.#listeners.delete(response));
      this.#announce(response);
    } else this.#serve(route.replace(/\/$/, "/index.html").slice(1), response);
  }

  #serve(path: string, response: ServerResponse): void {
    const content = this.#files.get(path);
    const type = content === undefined ? "text/html" : (lookup(path) ?? "application/octet-stream");
    const status = content !== undefined ? 200 : this.#errors ? 500 : 404;
    response.writeHead(status, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" });
    if (type !== "text/html") return void response.end(content);
    const page = content === undefined ? html`<!doctype html><p>There is no ${path} yet.</p>` : raw(String(content));
    const overlay = this.#errors && html`<pre role="alert" style="${OVERLAY_STYLE}">${this.#errors}</pre>`;
    const reload = `new EventSource("${EVENTS}").onmessage = ({ data }) => data != ${this.#version} && location.reload()`;
    response.end(html`${page}${overlay}<script>${raw(reload)}</script>`.text);
  }
}
