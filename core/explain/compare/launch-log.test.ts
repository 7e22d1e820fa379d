import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFiles } from "../../files/open.ts";
import { symbolNamed } from "../../module/symbols.ts";
import { namesOf } from "../../names/names.ts";
import { defaultSettings } from "../../split/tools.ts";
import { modeComparison } from "../../views/compare.ts";
import { search } from "../../views/search.ts";
import { sessionOf } from "../../views/session.ts";
import { launchLogNote, readLaunchLog, throwIfEmpty } from "./launch-log.ts";

const recorded = (name) => readFileSync(`e2e/fixtures/launches/${name}`);
const opened = openFiles([{ path: "errors.bc", bytes: recorded("errors.bc") }]);
const { module } = opened;
const session = sessionOf(opened, defaultSettings());
const read = (text) => readLaunchLog(module, "log", Buffer.from(text));
const labels = ({ kernels }) => kernels.map((name) => namesOf(module).short(symbolNamed(module, name)));

// By errors.cpp: 10,007 work-items are rounded up, so the twin runs in its kernel's place.
const LAUNCHED = ["Tiled", "gemv<half, 7, 3>", "gemv<float, 3, 7> (twin)", expect.stringMatching(/^Total/)];

test.each(["ur-trace.log", "sycl-trace-calls.log", "sycl-trace-tasks.log"])("%s names the launched kernels", (file) => {
  const log = read(recorded(file));
  expect([labels(log), log.notFound, log.vague]).toEqual([LAUNCHED, [], []]);
});

test("a trace reads the same however it was saved", () => {
  const text = String(recorded("ur-trace.log"));
  const forms = [
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
    Buffer.from(`\ufeff${text}`, "utf16le"),
    text.replace(/.{80}/g, "$&\n"),
    text.replace(/_ZTS\w+/g, "\x1b[1m$&\x1b[0m"),
    `The program says OnGpu and Huge.\n${text}`,
  ];
  for (const form of forms) expect(read(form)).toEqual(read(text));
});

test("the images that the real runtime loaded are those predicted, and the one that failed to compile", () => {
  const { kernels, loaded } = read(recorded("ur-trace.log"));
  const amplify = read("Amplify").kernels;
  const { agreement } = modeComparison(session, { launched: [...kernels, ...amplify], loaded, missing: [] });
  expect(agreement).toEqual({ agrees: true, text: expect.stringMatching(/loads 5 images.*Per kernel predicts/) });
  expect(modeComparison(session, { launched: kernels, loaded, missing: [] }).agreement.agrees).toBe(false);
});

test("a list says which names were not found, and which fit several kernels", () => {
  const log = read("Tiled\nblas::gemv<sycl::half, 7, 3>\nBlur\n_ZTS7Sharpen\ngemv<int, 1, 1>\nAll done in 3 s\n");
  expect(labels(log)).toEqual(["Tiled", "gemv<half, 7, 3>"]);
  expect(launchLogNote(log)).toBe(
    "log names 2 kernels of this build. 3 names not found: Blur; _ZTS7Sharpen; gemv<int, 1, 1>.",
  );
  expect([labels(read("gemv")), read("gemv").vague]).toEqual([["gemv<half, 7, 3>", "gemv<float, 3, 7>"], ["gemv"]]);
});

test("a profiler's table names kernels among other cells", () => {
  const log = read('Kernel,Calls,Time (ns)\n"blas::gemv<float, 3, 7>",2,900\nHuge,1,20\n');
  expect([labels(log), log.notFound]).toEqual([["gemv<float, 3, 7>", "Huge"], []]);
});

test("a log of another build is refused with one of its names", () => {
  expect(() => throwIfEmpty(read("_ZTS7Sharpen"), module)).toThrow(
    "names no kernel of errors.bc, only others such as _ZTS7Sharpen",
  );
});

const ERRORS = Object.fromEntries(
  Array.from(String(recorded("errors.txt")).matchAll(/^== (.*)\n([^=]*)/gm), ([, name, text]) => [name, text]),
);

test.each([
  ["sub-group", "The device lacks sub-group 2. Look at these", [/^reduce_rows/]],
  ["work-group", "The device lacks work-group 65536. Look at these", [/^Huge/]],
  ["other-work-group", "These must be launched with work-group 32", [/^Tiled/]],
  ["aspect", "The device lacks gpu. Look at these", [/^OnGpu/]],
  ["undefined", "This message names 2 symbols", [/^Amplify/, /^undefined_gain/]],
])("a search for the runtime's error finds its kernel: %s", (name, heading, symbols) => {
  for (const text of [ERRORS[name], ERRORS[name].replaceAll("\n", " ")]) {
    const found = search(session, text, 12);
    const shown = found.hits.filter(({ image }) => !image).map((hit) => hit.name.label);
    expect([found.heading, shown]).toEqual([heading, symbols.map((label) => expect.stringMatching(label))]);
  }
});
