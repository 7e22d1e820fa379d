import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { defaultSettings } from "../../core/split/tools.ts";
import { held, releaseAll, settle, sourceOf } from "../worker/fixtures/fake-client.ts";
import { keepSplitting, openSource, reviseSource } from "./splitting.ts";
import { changeSettings, firstStepOf, select, selectImage, useStore, WHOLE_MODULE } from "./store.ts";
import { ask, whenAnswered } from "./use-query.ts";

vi.mock("../worker/client.ts", () => import("../worker/fixtures/fake-client.ts"));

const { getState, setState } = useStore;
const KERNELS = { a: ["shared"], b: ["shared", "own"], c: [] };
const inMode = (mode) => ({ ...defaultSettings("post-link"), mode });

const choose = async (mode) => (changeSettings({ mode }), await settle());
const selectNamed = async (names) => select(await ask("findSelection", names));
const entryPointsOf = async (image) =>
  (await ask("imageContents", image, "entry points", 9)).rows.map(({ symbol }) => symbol.label).sort();

keepSplitting();
beforeEach(async () => {
  await releaseAll();
  setState(useStore.getInitialState(), true);
  await openSource(sourceOf("first", KERNELS), inMode("kernel"));
});

test("choices made during a split are taken together, and the split between is never shown", async () => {
  const shownModes = new Set();
  const stop = useStore.subscribe(({ shown }) => shownModes.add(shown.request.settings.mode));
  held.isHolding = true;
  await choose("none");
  await choose("auto");
  await choose("source");
  expect(held.questions).toHaveLength(1);
  await releaseAll();
  stop();
  expect([...shownModes]).toEqual(["kernel", "source"]);
});

test("equal choices are the same split", async () => {
  const { shown } = getState();
  setState({ settings: Object.fromEntries(Object.entries({ ...shown.request.settings, rules: undefined }).reverse()) });
  await settle();
  expect(getState().shown).toBe(shown);
});

test("an image of an answer about the split before cannot be selected", async () => {
  const { image } = await ask("imageDetails", 0);
  await choose("none");
  selectImage(image);
  expect(getState().selection).toBeUndefined();
  await choose("kernel");
  selectImage(image);
  expect(getState().selection).toEqual({ kind: "image", image: 0 });
});

test("a sentence's mention of an image says which split it is of", async () => {
  const { verdict } = await ask("entryPointApart", (await ask("findSelection", { symbol: "a" })).symbol);
  const mentions = verdict.filter(({ kind }) => kind === "image");
  expect(new Set(mentions.map(({ splitId }) => splitId))).toEqual(new Set([getState().shown.splitId]));
});

test("a symbol is shown only in an image that has it", async () => {
  await choose("none");
  await selectNamed({ symbol: "own", image: "0" });
  await choose("kernel");
  expect(await entryPointsOf(getState().selection.image)).toEqual(["b"]);
  await selectNamed({ symbol: "own", image: "c" });
  expect(getState().selection).toMatchObject({ kind: "symbol", image: undefined });
});

test("the graph and the stepper move to the selected image's successor together with the split", async () => {
  await selectNamed({ image: "a" });
  const { image } = getState().selection;
  expect(image).toBeGreaterThan(0);
  setState({ crumbs: [...WHOLE_MODULE, { focus: { kind: "image", image } }], stepping: { image, position: 3 } });
  await choose("none");
  const { selection, crumbs, stepping } = getState();
  expect([selection, crumbs[1].focus]).toEqual([0, 0].map((image) => ({ kind: "image", image })));
  expect(stepping).toEqual(firstStepOf(0));
});

test("a withdrawn question's answer is dropped", async () => {
  const taken = [];
  held.isHolding = true;
  whenAnswered(ask("imageDetails", 0), ({ image }) => taken.push(image.index))();
  whenAnswered(ask("imageDetails", 1), ({ image }) => taken.push(image.index));
  await releaseAll();
  expect(taken).toEqual([1]);
});

test("Cancel goes back to the split on the screen, and keeps the selection", async () => {
  await selectNamed({ image: "b" });
  const { selection, shown } = getState();
  held.isHolding = true;
  await choose("none");
  getState().tasks.split.cancel();
  await releaseAll();
  expect(getState()).toMatchObject({ selection, settings: { mode: "kernel" }, shown: { splitId: shown.splitId } });
  expect(await entryPointsOf(selection.image)).toEqual(["b"]);
});

test("files that cannot be read leave the screen as it was", async () => {
  const { shown } = getState();
  expect(await openSource({ ...sourceOf("bad", {}), files: [{ path: "bad.ll", blob: new Blob([]) }] })).toBe(false);
  expect(getState().shown).toBe(shown);
  expect(getState().problem.message).toContain("bad.ll");
});

test("an edit keeps the selection by name, and other files drop it", async () => {
  await selectNamed({ symbol: "own", image: "b" });
  await reviseSource(sourceOf("edit", { z: ["added"], ...KERNELS }, { playground: true }));
  expect(await ask("nameSelection", getState().selection)).toMatchObject({ symbol: "own" });
  expect(await entryPointsOf(getState().selection.image)).toEqual(["b"]);
  await openSource(sourceOf("other", KERNELS));
  expect(getState().selection).toBeUndefined();
});

test("whenever the worker answers, the selection is one of the split on the screen", async () => {
  const action = fc.oneof(
    fc.constantFrom("none", "kernel", "source").map((mode) => () => changeSettings({ mode })),
    fc.nat(2).map((image) => () => image < getState().shown.imageCount && select({ kind: "image", image })),
    fc.constant(() => held.questions.shift()?.()),
  );
  const stays = fc.asyncProperty(fc.array(action, { minLength: 10, maxLength: 30 }), async (actions) => {
    held.isHolding = true;
    for (const act of actions) {
      act();
      await settle();
      expect(getState().selection?.image ?? 0).toBeLessThan(getState().shown.imageCount);
    }
    await releaseAll();
    const { shown, settings, problem } = getState();
    expect([shown.imageCount, problem]).toEqual([settings.mode === "kernel" ? 3 : 1, undefined]);
  });
  await fc.assert(stays, { seed: 1, numRuns: 40 });
});
