// A seeded random walk. `SEEDS=20` walks further, and `FIRST_SEED` elsewhere.

import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import fc from "fast-check";
import { counted, formatSize } from "../../core/explain/words/format.ts";
import { openFiles } from "../../core/files/open.ts";
import { MODE_LABELS } from "../../core/split/settings.ts";
import { imageDetails } from "../../core/views/image-details.ts";
import { findSelection } from "../../core/views/selection.ts";
import { sessionsOf } from "../../core/views/session.ts";
import { outcome } from "../../core/views/summary.ts";
import { symbolDetails } from "../../core/views/symbol-details.ts";
import { type App, cards, expect, test } from "./app.ts";

const STEPS = 32;
const EXAMPLES = {
  "orbits.bc": "Shared helpers and an fp64 kernel",
  "templates.bc": "A kernel template library",
};
/** These are opened as the user's own. */
const OWN = ["duplicates.bc", "esimd.bc", "debug-info.bc"];
const pathOf = (name: string) => `public/examples/${name}`;

const sessions = new Map(
  [...Object.keys(EXAMPLES), ...OWN].map((path) => [
    path,
    sessionsOf(openFiles([{ path, bytes: readFileSync(pathOf(path)) }])),
  ]),
);

/** What the user sees, once it has stopped changing. The code's lines are left out: only those in sight are drawn. */
function screenOf(page: Page) {
  return page.evaluate(async () => {
    const textOf = (selector: string) =>
      [...document.querySelectorAll(selector)].map((element) => {
        const copy = element.cloneNode(true) as Element;
        for (const code of copy.querySelectorAll(".code")) code.remove();
        return copy.textContent;
      });
    const look = () => ({
      file: document.querySelector(".input-title .truncate")?.textContent,
      mode: textOf("[aria-label='Split mode'] label:has(:checked)")[0],
      summary: textOf("[aria-label=Summary]")[0],
      images: textOf("[role=tree][aria-label=Images] [role=treeitem]"),
      tab: textOf("[role=tab][aria-selected=true]")[0],
      view: textOf("[role=tabpanel]")[0],
      // A layout keeps cards near where they were, so their order depends on the way there.
      cards: [...document.querySelectorAll("[role=tabpanel] [role=option]")]
        .map((card) => card.ariaLabel)
        .sort((a, b) => a.localeCompare(b)),
      pressed: textOf("[role=tabpanel] [aria-pressed=true], main label:has(:checked)"),
      heading: textOf("[aria-label=Inspector] h2")[0],
      inspector: textOf("[aria-label=Inspector]")[0],
      request: textOf("main h2").find((text) => /^Open .* again$/.test(text)),
      alerts: textOf(".message[role=alert]"),
    });
    for (let [last, calm] = ["", 0]; calm < 4;) {
      await new Promise((resolve) => setTimeout(resolve, 25));
      const isBusy =
        document.querySelector(".asking, .task, [aria-busy=true]") ||
        /Splitting…/.test(textOf("main")[0] ?? "Splitting…");
      const now = JSON.stringify(look());
      [last, calm] = [now, !isBusy && now === last ? calm + 1 : 0];
    }
    return { ...look(), step: navigation.currentEntry.index };
  });
}

type Screen = Awaited<ReturnType<typeof screenOf>>;

async function expectAgreement({ page }: App, screen: Screen): Promise<void> {
  const { request, named = {} } = await page.evaluate(() => history.state);
  expect(screen.alerts).toEqual([]);
  expect(screen.mode).toContain(MODE_LABELS[request.settings.mode]);
  const session = sessions.get(screen.file)(request);
  const { imageCount, size, extraBytes } = outcome(session);
  expect(screen.summary).toMatch(new RegExp(`^${imageCount} images? ${formatSize(size)} `));
  expect(screen.summary).toContain(` ${formatSize({ total: extraBytes, exact: size.exact })} duplicated`);

  // A long list has headings, and draws only the rows in sight.
  if (imageCount <= 8) {
    const sizes = session.split.images.map((_, image) => formatSize(imageDetails(session, image).size));
    for (const text of sizes) expect(screen.images.join("\n")).toContain(text);
  }

  const selection = findSelection(session, named);
  if (selection?.kind === "symbol") {
    const details = symbolDetails(session, selection.symbol, selection.image);
    expect(screen.heading).toContain(details.symbol.label);
    if (details.isDefined)
      expect(screen.inspector).toMatch(new RegExp(`${details.imageCount} ?of ${counted(imageCount, "image")}`));
    expect(screen.inspector).toContain(named.image ? `As in image ${details.holder?.chip}` : "As in the input");
  } else if (selection?.kind === "image") {
    const { image, size: bytes } = imageDetails(session, selection.image);
    expect(screen.heading).toContain(image.title);
    expect(screen.inspector).toContain(formatSize(bytes));
  } else if (!selection) expect(screen.inspector).not.toMatch(/LLVM IR|Show its code/);
}

function actionsOf(app: App, pick: <Item>(items: readonly Item[]) => Item) {
  const { page } = app;
  const any = async (choices: Locator) => pick(await choices.all());
  const clickAny = async (choices: Locator) => (await any(choices))?.click();
  const view = page.getByRole("tabpanel");
  const selectImage = () => clickAny(app.images.and(page.locator(":nth-child(-n+6)")));
  return {
    example: () => app.choose("Examples", pick(Object.values(EXAMPLES))),
    open: () => app.open([pathOf(pick(OWN))]),
    mode: () => app.mode(pick(["None", "Auto", "Per source", "Per kernel"])).check(),
    tab: () => clickAny(page.getByRole("tab")),
    graph: () => page.getByRole("tab", { name: "Graph" }).click(),
    image: selectImage,
    link: () => clickAny(app.inspector.locator(".rows").locator("a, button.link")),
    async card() {
      await (await any(cards(page)))?.press("Enter");
    },
    drill: () => clickAny(app.button(/^(Focus in graph|Draw this image|Open in graph)$/)),
    row: () =>
      clickAny(
        view
          .getByRole("table")
          .getByRole("button")
          .or(view.getByRole("group", { name: "Kinds" }).locator(":enabled")),
      ),
    choice: () =>
      clickAny(page.getByRole("main").getByRole("radio", { disabled: false }).or(view.getByRole("checkbox"))),
    whatIf: () => clickAny(app.button("Leave it out")),
  };
}

const first = Number(process.env.FIRST_SEED ?? 1);
for (let seed = first; seed < first + Number(process.env.SEEDS ?? 2); seed++) {
  test(`walk ${seed} agrees with the core, and Back restores each screen`, async ({ app, page }) => {
    test.slow();
    const dice = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 3 * STEPS });
    const pick = <Item>(items: readonly Item[]) => items[dice.pop() % items.length];
    const actions = actionsOf(app, pick);
    const kinds = [
      ...Object.keys(actions),
      "mode",
      "tab",
      "card",
      "drill",
      "link",
      "back",
      "back",
      "back",
      "back",
      "forward",
      "reload",
    ];

    await app.visit("example=orbits");
    let now = await screenOf(page);
    const [start, screens, done] = [now.step, { [now.step]: now }, []];
    let end = start;
    while (done.length < STEPS) {
      const [kind, before] = [pick(kinds), now];
      done.push(kind);
      if ((kind === "back" && now.step === start) || (kind === "forward" && now.step === end)) continue;
      await test.step(done.join(" "), async () => {
        if (kind in actions) await actions[kind]();
        else await { back: () => page.goBack(), forward: () => page.goForward(), reload: () => page.reload() }[kind]();
        now = await screenOf(page);
        if (now.request) {
          expect(now.request).toBe(`Open ${screens[now.step].file} again`);
          await app.open([pathOf(screens[now.step].file)]);
          await expect(app.summary).toContainText("image");
          now = await screenOf(page);
        }
        await expectAgreement(app, now);
        if (!(kind in actions))
          return expect(now).toEqual(screens[before.step + ({ back: -1, forward: 1 }[kind] ?? 0)]);
        // An action makes one step, or else changes nothing.
        if (now.step === before.step) return expect(now).toEqual(before);
        expect(now.step).toBe(before.step + 1);
        [screens[now.step], end] = [now, now.step];
      });
    }
  });
}
