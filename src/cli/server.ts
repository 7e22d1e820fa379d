import { readdirSync, readFileSync } from "node:fs";
import type { IncomingMessage, Server } from "node:http";
import { extname, join, relative, sep } from "node:path";
import { wholeOf } from "../../core/files/containers/byte-source.ts";
import type { InputFile } from "../../core/files/open.ts";

export const LOOPBACK = "127.0.0.1";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".webmanifest": "application/manifest+json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

/** Serves the built app and the given files, and nothing else: a request's path is only ever a key of a fixed list. */
export async function appServer(appFolder: string, inputs: readonly InputFile[]): Promise<Server> {
  const routes = new Map<string, () => Uint8Array | string>();
  for (const entry of readdirSync(appFolder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile())
      routes.set(encodeURI(`/${relative(appFolder, path).replaceAll(sep, "/")}`), () => readFileSync(path));
  }
  inputs.forEach(({ bytes }, index) => routes.set(`/inputs/${index}`, () => wholeOf(bytes)));
  routes.set("/inputs.json", () =>
    JSON.stringify(
      inputs.map(({ path, isFromFolder, modified }, index) => ({
        path,
        isFromFolder,
        modified,
        url: `inputs/${index}`,
      })),
    ),
  );

  // Loaded here so that the other commands start without it.
  const { createServer } = await import("node:http");
  return createServer((request, response) => {
    const path = (request.url ?? "").replace(/\?.*/, "").replace(/^\/$/, "/index.html");
    const route = routes.get(path);
    if (!isOwnOrigin(request, path)) response.writeHead(403).end("Forbidden\n");
    else if (request.method !== "GET" && request.method !== "HEAD")
      response.writeHead(405, { allow: "GET, HEAD" }).end();
    else if (!route) response.writeHead(404).end("Not found\n");
    else {
      response.writeHead(200, {
        "content-type": TYPES[extname(path)] ?? "application/octet-stream",
        "cache-control": path.startsWith("/inputs") ? "no-store" : "no-cache",
        "content-security-policy": "frame-ancestors 'none'",
        "cross-origin-resource-policy": "same-origin",
        "x-content-type-options": "nosniff",
      });
      response.end(route());
    }
  });
}

/** Another site may link to the page, but can neither fetch from it nor reach it under a name of its own. */
function isOwnOrigin({ headers, socket }: IncomingMessage, path: string): boolean {
  const isOwnHost = [LOOPBACK, "localhost"].some((name) => headers.host === `${name}:${socket.localPort}`);
  const site = headers["sec-fetch-site"] ?? "none";
  const isOwnPage =
    (site === "same-origin" || site === "none") && (!headers.origin || headers.origin === `http://${headers.host}`);
  return isOwnHost && (isOwnPage || path === "/index.html");
}
