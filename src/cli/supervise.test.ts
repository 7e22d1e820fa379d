import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, scratchFolder } from "./fixtures/command.ts";

const folder = scratchFolder();

function kernels(count) {
  const path = join(folder, `${count}.ll`);
  const kernel = (_, index) => `define spir_kernel void @k${index}() {\n  ret void\n}\n`;
  writeFileSync(path, `target triple = "spir64"\n${Array.from({ length: count }, kernel).join("")}`);
  return path;
}

const withHeap = (megabytes) => ({ env: { ...process.env, NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });

test("a full heap gives advice that works, and no stack trace", () => {
  const split = (megabytes) =>
    spawnSync(process.execPath, [CLI, "split", kernels(40_000), "-o", join(folder, "big/")], withHeap(megabytes));
  const { status, stderr } = split(16);
  expect(status).toBe(1);
  expect(String(stderr)).toMatch(/^error: Splitscope ran out of memory\.\n.*--max-old-space-size=16000.*\n.*\n$/);
  expect(split(16_000).status).toBe(0);
});

test.each(["SIGTERM", "SIGKILL"])("%s for the supervisor ends the split, and leaves no file", async (signal) => {
  const out = mkdtempSync(join(folder, "out-"));
  const child = spawn(process.execPath, [CLI, "split", kernels(5000), "--mode", "kernel", "-o", out], withHeap(1000));
  const watcher = watch(out, (_, name) => name.endsWith(".ll") && child.kill(signal) && watcher.close());
  expect(await once(child, "close")).toEqual([null, signal]);
  expect(readdirSync(out)).toEqual([]);
});

test.runIf(process.platform === "linux")("a terminal shows each phase, and is left with the answer alone", () => {
  const line = `"${process.execPath}" "${CLI}" size "${kernels(3)}"`;
  const options = { encoding: "utf8", env: { ...process.env, TERM: "xterm" } };
  const shown = spawnSync("script", ["-qc", line, "/dev/null"], options).stdout;
  const piped = spawnSync("sh", ["-c", `${line} 2>&1`], options).stdout;
  expect(shown).toContain("Reading the input...");
  expect(shown.split("\r\n").map((row) => row.split("\r\x1b[K").at(-1))).toEqual(piped.split("\n"));
});
