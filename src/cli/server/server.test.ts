import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { filesInPack } from "../../../core/files/device-pack.ts";
import { openFiles } from "../../../core/files/open.ts";
import { RECORDED } from "../../../e2e/fixtures/files/recorded.ts";
import { readInputs } from "../inputs/read-inputs.ts";
import { appServer, LOOPBACK } from "./server.ts";

const folder = mkdtempSync(join(tmpdir(), "splitscope-"));
const input = join(folder, "a.o");
mkdirSync(join(folder, "app"));
writeFileSync(join(folder, "app/index.html"), "the page");
writeFileSync(join(folder, "beside.txt"), "not served");
writeFileSync(input, RECORDED["kernels.o"]);
const { server, page, launch } = appServer(join(folder, "app"), () => readInputs([input]));
await once(server.listen(0, LOOPBACK), "listening");
const inputs = page.replace("/", "/inputs");

afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

async function get(path, options = {}) {
  const [response] = await once(
    request({ host: LOOPBACK, port: server.address().port, path, agent: false, ...options }).end(),
    "response",
  );
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

async function servedNames(options) {
  const { body } = await get(inputs, options);
  const { symbols } = openFiles(filesInPack(new Uint8Array(body))).module;
  return symbols.filter(({ isDefined }) => isDefined).map(({ name }) => name);
}

test("serves the page to all, and the device code to the holder of the token", async () => {
  expect(page).toMatch(/^\/\?token=[\da-f]{32}$/);
  expect(String((await get("/")).body)).toBe("the page");
  expect(await servedNames()).toContain("sow");
  for (const query of ["", "?token=", `?token=${"0".repeat(32)}`, launch.slice(launch.indexOf("?"))])
    for (const path of ["/inputs", "/build"]) expect((await get(path + query)).status).toBe(403);
  expect((await get(page.replace("/", "/build"))).status).toBe(200);
});

test("the browser is started on an address that works once", async () => {
  expect((await get("/launch")).status).toBe(403);
  expect((await get(launch)).headers.location).toBe(page);
  expect((await get(launch)).status).toBe(403);
});

test("works through a forwarded port", async () => {
  const forwarder = createServer((near) => near.pipe(connect(server.address().port, LOOPBACK)).pipe(near));
  await once(forwarder.listen(0, LOOPBACK), "listening");
  const { port } = forwarder.address();
  const headers = { host: `localhost:${port}`, origin: `http://localhost:${port}`, "sec-fetch-site": "same-origin" };
  expect(await servedNames({ port, headers }).finally(() => forwarder.close())).toContain("sow");
});

test.each(["/../beside.txt", "/%2e%2e/beside.txt", "/inputs/0"])("does not serve %s", async (path) => {
  expect((await get(path)).status).toBe(404);
});

test.each([{ host: "site.example" }, { origin: "http://site.example" }, { "sec-fetch-site": "cross-site" }])(
  "refuses a request with %j",
  async (headers) => expect((await get(inputs, { headers })).status).toBe(403),
);

test("takes no uploads", async () => {
  expect((await get(inputs, { method: "PUT" })).status).toBe(405);
});

test("serves what is on disk now", async () => {
  rmSync(input);
  const { status, body } = await get(inputs);
  expect([status, JSON.parse(body).message]).toEqual([409, `Cannot read ${input}: no such file or directory.`]);
  writeFileSync(input, RECORDED["helper.o"]);
  expect(await servedNames()).toEqual(["grow", "step"]);
  writeFileSync(input, RECORDED["kernels.o"]);
});
