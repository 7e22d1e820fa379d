import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { afterAll, describe, expect, test } from "vitest";
import { findChromium } from "../../../.ci/chromium.ts";

const scratch = mkdtempSync(join(tmpdir(), "splitscope-install-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// The test runner's own settings would turn the package's build into a development one.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|VITEST.*|npm_.*)$/.test(name)),
);
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

const sources = {
  tarball() {
    // In a clone, since packing builds again and other tests are using this build.
    const clone = join(scratch, "clone");
    run(".", "git", "clone", "--quiet", ".", clone);
    run(clone, "npm", "ci", "--ignore-scripts");
    run(clone, "npm", "pack", "--pack-destination", scratch);
    return join(
      scratch,
      readdirSync(scratch).find((name) => name.endsWith(".tgz")),
    );
  },
  git: () => `git+${pathToFileURL(resolve(".")).href}#${run(".", "git", "rev-parse", "HEAD").trim()}`,
};

describe.each(Object.keys(sources))("installed from %s", (source) => {
  const home = join(scratch, source);
  const splitscope = join(home, "node_modules/.bin/splitscope");

  test("it is one package, and splits", () => {
    mkdirSync(home);
    writeFileSync(join(home, "package.json"), '{ "type": "module" }');
    copyFileSync("public/examples/orbits.bc", join(home, "app.bc"));
    run(home, "npm", "install", sources[source]());
    expect(readdirSync(join(home, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["splitscope"]);
    run(home, splitscope, "split", "app.bc", "-o", "out/x.table");
    expect(readFileSync(join(home, "out/x.table"), "utf8")).toContain("out/x_4.bc|out/x_4.prop|out/x_4.sym\n");
  });

  test("its stand-in for sycl-post-link splits, with nothing on the PATH", () => {
    const prefix = run(home, "env", `XDG_CACHE_HOME=${home}`, splitscope, "prefix").trim();
    run(home, "env", "-i", "PATH=", join(prefix, "sycl-post-link"), "-split=auto", "-o", "out/y.table", "app.bc");
    expect(readFileSync(join(home, "out/y.table"), "utf8")).toContain("[Code]\nout/y_0.bc\n");
  });

  test("it opens the page on a file", async () => {
    const server = spawn(splitscope, ["app.bc", "--port", "0", "--no-open"], { cwd: home });
    const [address] = await once(server.stdout, "data", { signal: AbortSignal.timeout(30_000) });
    const browser = await chromium.launch({ executablePath: findChromium() });
    try {
      const page = await browser.newPage();
      await page.goto(String(address).trim());
      await page.getByRole("status", { name: "Summary" }).filter({ hasText: "5 images" }).waitFor();
      expect(await page.getByRole("banner").textContent()).toContain("app.bc");
    } finally {
      await browser.close();
      server.kill();
    }
  });

  test("the manual's script passes the type checker and runs", () => {
    const [, script] = /```js\n(.*?)```/s.exec(readFileSync("docs/library.md", "utf8"));
    writeFileSync(join(home, "script.js"), script);
    const types = ["--typeRoots", resolve("node_modules/@types"), "--types", "node"];
    run(
      home,
      resolve("node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--checkJs",
      "--module",
      "nodenext",
      ...types,
      "script.js",
    );
    expect(run(home, process.execPath, "script.js")).toMatch(/^distance is in 1 of 2 images\n/);
    expect(readFileSync(join(home, "mine_0.sym"), "utf8")).not.toBe("");
  });
});
