import { beforeAll, expect, test, vi } from "vitest";
import { focusOn, follow, goBackTo, turnToPage } from "../graph/graph-state.ts";
import { keepSplitting, openSource } from "../state/splitting.ts";
import { changeSettings, select, setWhatIf, showView, useStore } from "../state/store.ts";
import { held, releaseAll, settle, sourceOf } from "../worker/fixtures/fake-client.ts";
import { followAddress } from "./history.ts";

vi.mock("../worker/client.ts", () => import("../worker/fixtures/fake-client.ts"));
vi.mock("../open/sources.ts", () => ({
  EXAMPLES: [{ id: "tiny" }],
  exampleSource: async () => sourceOf("tiny", { a: ["shared"], b: ["shared", "own"] }, { example: "tiny" }),
}));

/** The browser's history. */
const entries = [{ hash: "#example=tiny&mode=kernel", state: null }];
let at = 0;
const listeners = {};

function click(action) {
  listeners.click({ type: "click" });
  return action();
}

async function go(steps) {
  at += steps;
  listeners.popstate();
  await settle();
}

function screen() {
  const { shown, view, selection, crumbs } = useStore.getState();
  return { splitId: shown.splitId, view, selection, crumbs };
}

beforeAll(async () => {
  vi.stubGlobal("document", {});
  vi.stubGlobal("addEventListener", (type, listener) => (listeners[type] = listener));
  vi.stubGlobal("location", Object.defineProperty({}, "hash", { get: () => entries[at].hash }));
  vi.stubGlobal("history", {
    get state() {
      return structuredClone(entries[at].state);
    },
    pushState: (state, _, hash) => entries.splice(++at, Infinity, { state, hash }),
    replaceState: (state, _, hash) => (entries[at] = { state, hash }),
  });
  keepSplitting();
  followAddress();
  await settle();
});

test("Back and Forward retrace every step exactly", async () => {
  const screens = [screen()];
  for (const step of [
    () => select({ kind: "image", image: 1 }),
    () => changeSettings({ mode: "none" }),
    () => focusOn({ kind: "symbol", symbol: 0, page: 0 }),
    () => turnToPage(1),
    () => showView("code"),
    () => setWhatIf([{ kind: "entry-point", symbol: "@2" }]),
    () => openSource(sourceOf("mine", { c: ["helper"] })),
    () => focusOn({ kind: "image", image: 0 }),
    () => goBackTo(0),
    () => openSource(sourceOf("other", { d: [] })),
  ]) {
    await click(step);
    await settle();
    screens.push(screen());
  }
  expect(entries).toHaveLength(screens.length);
  for (const steps of [-1, 1]) {
    for (let count = 1; count < screens.length; count++) {
      await go(steps);
      expect(screen()).toEqual(screens[at]);
    }
  }
});

test("Back during the opening that the Back before began loses no step", async () => {
  const [before, steps] = [screen(), structuredClone(entries)];
  held.isHolding = true;
  await go(-1);
  await go(-1);
  await releaseAll();
  expect(screen().crumbs).toEqual(steps[at].state.crumbs);
  expect(entries).toEqual(steps);
  await go(2);
  expect(screen()).toEqual(before);
});

test("selecting the same again, and the graph's following, make no step", () => {
  click(() => select({ kind: "symbol", symbol: 0 }));
  const before = at;
  click(() => select({ kind: "symbol", symbol: 0 }));
  follow({ focus: { kind: "symbol", symbol: 0, page: 0 } });
  expect(at).toBe(before);
  expect(entries[at].state.crumbs).toHaveLength(2);
});

test("a busy worker costs no step, and names only the last", async () => {
  await go(-at);
  held.isHolding = true;
  click(() => select({ kind: "symbol", symbol: 0 }));
  click(() => select({ kind: "symbol", symbol: 1 }));
  await releaseAll();
  expect(entries.map(({ state }) => state.selection?.symbol)).toEqual([undefined, 0, 1]);
  expect(entries[2].hash).toMatch(/symbol=own$/);
});

test("one click makes one step, and a slow split is a step of its own", async () => {
  const before = at;
  click(() => (focusOn({ kind: "image", image: 0 }), showView("size")));
  held.isHolding = true;
  click(() => changeSettings({ mode: "none" }));
  click(() => showView("code"));
  await releaseAll();
  expect(at - before).toBe(3);
});

test("the address keeps the name of a selection that stays, while the worker is busy", async () => {
  await click(() => openSource(sourceOf("named", { a: ["shared"] }, { example: "tiny" })));
  click(() => select({ kind: "symbol", symbol: 0 }));
  await settle();
  expect(location.hash).toContain("symbol=shared");

  held.isHolding = true;
  click(() => showView("modules"));
  const { hash: inNextTab } = location;
  await go(-1);
  const { hash: afterBack } = location;
  click(() => select({ kind: "symbol", symbol: 1 }));
  const { hash: ofAnother } = location;
  await releaseAll();

  expect(inNextTab).toMatch(/view=modules&symbol=shared$/);
  expect(afterBack).toContain("symbol=shared");
  expect(ofAnother).not.toContain("symbol=");
});
