// Each option that Compare offers goes through the real driver, whose line must ask for the split that was shown.

import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { openFiles, splitOf } from "../../../core/index.ts";
import { howToBuild, readCommand } from "../../../core/split/command.ts";
import { DEVICE_NAMES, isDriverDevice } from "../../../core/split/sycl/devices.ts";
import { defaultSettings, TOOLS, withSwitch } from "../../../core/split/tools.ts";
import { runLlvmSplit } from "../oracles/oracle.ts";
import { CLANG_23, ICPX, inTemporaryFolder, POST_LINK_2022, run } from "../real-tools.ts";

const ICPX_2022 = join(dirname(POST_LINK_2022), "icpx");

/** What the driver would run to build a program of two sources. */
function plan(driver, options) {
  return inTemporaryFolder((folder) => {
    const sources = ["a.cpp", "b.cpp"].map((name) => join(folder, name));
    for (const source of sources) writeFileSync(source, "");
    const { status, stderr } = run(driver, ["-fsycl", ...options.split(" "), "-###", ...sources]);
    expect(status, stderr).toBe(0);
    return stderr;
  });
}

const essence = ({ tool, mode, switches, device, separately }) => ({
  tool,
  mode,
  switches: switches.toSorted(),
  device: device || undefined,
  separately: separately || undefined,
});

/** Each mode, and each mix of the switches that change images, for which an option is offered. */
function offered(base) {
  const names = ["splitEsimd", "onlyKernels", "imageDependencies", "defaultConstants", "deviceGlobals"];
  const mixes = names.reduce(
    (all, name) =>
      all.flatMap((one) => [true, false].map((isOn) => ({ ...one, switches: withSwitch(one, name, isOn) }))),
    [base],
  );
  const all = [...TOOLS[base.tool].modes.map(({ mode }) => ({ ...base, mode })), ...mixes];
  const distinct = new Map(all.map((settings) => [JSON.stringify(essence(settings)), settings]));
  return [...distinct.values()].filter((settings) => howToBuild(settings).options);
}

const usual = defaultSettings();
const CASES = [
  ...offered(usual),
  ...offered({ ...usual, device: "intel_gpu_pvc" }).filter(({ switches }) => switches.includes("defaultConstants")),
  { ...usual, separately: true },
  ...offered(defaultSettings("post-link-2022")),
].map((settings) => [settings.tool, howToBuild(settings).options, settings]);

test.each(CASES)("%s: %s builds the split", (tool, options, settings) => {
  expect(essence(readCommand(plan(tool === "post-link" ? ICPX : ICPX_2022, options)))).toEqual(essence(settings));
});

test("the driver passes on each device for which an option is offered", () => {
  const devices = DEVICE_NAMES.filter(isDriverDevice);
  const lines = plan(ICPX, `-fsycl-targets=${devices.join()}`).split("\n");
  const named = lines.filter((line) => line.includes('sycl-post-link"')).map((line) => readCommand(line).device);
  expect(new Set(named)).toEqual(new Set(devices));
});

test.each(TOOLS["sycl-linker"].modes)("clang 23 asks its linker for $flag", ({ mode, flag }) => {
  const { options } = howToBuild({ ...defaultSettings("sycl-linker"), mode });
  expect(plan(CLANG_23, options)).toContain(`=${flag}"`);
});

test.each([
  ["llvm-split", "kernel", "splitters-image-order.ll"],
  ["llvm-split", "source", "splitters-image-order.ll"],
  ["amdgpu", "auto", "splitters-amdgpu-alias-call.ll"],
])("the command for %s in mode %s makes as many images", (tool, mode, name) => {
  const [settings, path] = [{ ...defaultSettings(tool), mode }, `e2e/cases/${name}`];
  const flags = howToBuild(settings).command.replace("llvm-split ", "");
  const { images } = splitOf(openFiles([{ path, bytes: readFileSync(path) }]), settings);
  expect(inTemporaryFolder((folder) => runLlvmSplit(flags, path, folder)).images).toHaveLength(images.length);
});
