import { randomBytes, timingSafeEqual } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { extname, join, relative, sep } from "node:path";
import { packDeviceCode } from "../../../core/files/device-pack.ts";
import type { InputFile } from "../../../core/files/opened.ts";
import { InputError } from "../../../core/module/input-error.ts";
import { reportFailure } from "../messages.ts";
import { BuildWatch } from "./build-watch.ts";
import { isOtherAccount } from "./peer-account.ts";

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

const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

export interface AppServer {
  readonly server: Server;
  /** The path and query of the page. With inputs, it holds the token without which they are not served. */
  readonly page: string;
  /** Leads this account to `page`, once. Other accounts can read the arguments of a browser, so those must not hold the token. */
  readonly launch: string;
}

/**
 * Serves the built app, and at `/inputs` the device code in what `list` gives at that moment. `/build` tells whether
 * that has changed. A request's path is only ever a key of a fixed list.
 */
export function appServer(appFolder: string, list?: () => readonly InputFile[]): AppServer {
  const appFiles = new Map<string, string>();
  for (const entry of readdirSync(appFolder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) appFiles.set(encodeURI(`/${relative(appFolder, path).replaceAll(sep, "/")}`), path);
  }
  const [token, ticket] = [0, 1].map(() => randomBytes(16).toString("hex"));
  const watch = list && new BuildWatch(list);
  const page = watch ? `/?token=${token}` : "/";
  let isLaunched = false;

  function respond(request: IncomingMessage, response: ServerResponse): void {
    const [target, query] = (request.url ?? "").split("?");
    const path = target === "/" ? "/index.html" : target;
    const offered = Buffer.from(new URLSearchParams(query).get("token") ?? "");
    const offers = (secret: string): boolean =>
      offered.length === secret.length && timingSafeEqual(offered, Buffer.from(secret));
    const refuse = (status: number, reason: string): void =>
      void response.writeHead(status, { ...HEADERS, "content-type": "text/plain" }).end(`${reason}\n`);

    if (!isOwnOrigin(request, path)) refuse(403, "Forbidden");
    else if (request.method !== "GET" && request.method !== "HEAD")
      response.writeHead(405, { allow: "GET, HEAD" }).end();
    else if (watch && (path === "/inputs" || path === "/build")) {
      if (!offers(token)) refuse(403, "Forbidden");
      else guarded(response, () => (path === "/inputs" ? sendPack : sendBuildId)(response, watch));
    } else if (path === "/launch") {
      if (isLaunched || !offers(ticket) || isOtherAccount(request.socket))
        return refuse(403, "Open the address that splitscope printed.");
      isLaunched = true;
      response.writeHead(303, { ...HEADERS, location: page }).end();
    } else if (appFiles.has(path)) {
      const type = TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { ...HEADERS, "cache-control": "no-cache", "content-type": type });
      response.end(readFileSync(appFiles.get(path)!));
    } else refuse(404, "Not found");
  }

  return { server: createServer(respond), page, launch: watch ? `/launch?token=${ticket}` : page };
}

function sendPack(response: ServerResponse, watch: BuildWatch): void {
  const { files, id } = watch.serve();
  const parts = packDeviceCode(files);
  response.writeHead(200, { ...HEADERS, "content-type": "application/octet-stream", "splitscope-build": id });
  for (const part of parts) response.write(part);
  response.end();
}

function sendBuildId(response: ServerResponse, watch: BuildWatch): void {
  const id = watch.settled();
  response.writeHead(200, { ...HEADERS, "content-type": "text/plain" }).end(id);
}

/** The files may be gone or half written by now. The page shows the error, and the server stays. */
function guarded(response: ServerResponse, send: () => void): void {
  try {
    send();
  } catch (error) {
    if (!(error instanceof InputError)) reportFailure(error);
    const { message, hint } =
      error instanceof InputError ? error : { message: "The server failed.", hint: "Its terminal says why." };
    response.writeHead(409, { ...HEADERS, "content-type": TYPES[".json"] }).end(JSON.stringify({ message, hint }));
  }
}

/**
 * Another site may link to the page, but can neither fetch from it nor reach it under a name of its own. The port may
 * be any, since a forwarded one has another number.
 */
function isOwnOrigin({ headers }: IncomingMessage, path: string): boolean {
  const isOwnHost = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/.test(headers.host ?? "");
  const site = headers["sec-fetch-site"] ?? "none";
  const isOwnPage =
    (site === "same-origin" || site === "none") && (!headers.origin || headers.origin === `http://${headers.host}`);
  return isOwnHost && (isOwnPage || path === "/index.html");
}
