import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { appServer, LOOPBACK } from "./server.ts";

const folder = mkdtempSync(join(tmpdir(), "splitscope-"));
mkdirSync(join(folder, "app"));
writeFileSync(join(folder, "app/index.html"), "the page");
writeFileSync(join(folder, "beside.txt"), "not served");
const server = await appServer(join(folder, "app"), [{ path: "a.bc", bytes: Buffer.from("the input") }]);
await once(server.listen(0, LOOPBACK), "listening");

afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

async function get(path, options = {}) {
  const [response] = await once(
    request({ host: LOOPBACK, port: server.address().port, path, ...options }).end(),
    "response",
  );
  return [response.statusCode, await text(response)];
}

test("serves the page and the files that it was given", async () => {
  expect(await get("/")).toEqual([200, "the page"]);
  expect(await get("/inputs.json")).toEqual([200, '[{"path":"a.bc","url":"inputs/0"}]']);
  expect(await get("/inputs/0")).toEqual([200, "the input"]);
});

test.each(["/../beside.txt", "/%2e%2e/beside.txt", "/inputs/1"])("does not serve %s", async (path) => {
  expect((await get(path))[0]).toBe(404);
});

test.each([{ host: "site.example" }, { origin: "http://site.example" }, { "sec-fetch-site": "cross-site" }])(
  "refuses a request with %j",
  async (headers) => {
    expect((await get("/inputs/0", { headers }))[0]).toBe(403);
  },
);

test("takes no uploads", async () => {
  expect((await get("/inputs/0", { method: "PUT" }))[0]).toBe(405);
});
