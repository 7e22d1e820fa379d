import { statSync } from "node:fs";
import { type App, cards } from "../pages/app.ts";
import type { Timing } from "./page-clock.ts";

export interface Row {
  readonly name: string;
  readonly figure: keyof Timing;
  /** The work whose real tool it is set against. */
  readonly against?: string;
}

/** Something that a user does. Steps follow one another on one page. */
export interface Step {
  readonly rows: readonly Row[];
  /** Later steps build on it, so it is taken even if none of its rows is wanted. */
  readonly isNeeded?: boolean;
  /** Not timed. False if the input has nothing for this step. */
  prepare?(app: App): Promise<boolean | void>;
  act(app: App, paths: string[]): Promise<unknown>;
}

export const SCRIPT_ROW = "compressed script before the first graph";

const timeAndTask = (name: string): Row[] => [
  { name, figure: "drawn" },
  { name: `${name}, longest task`, figure: "longestTask" },
];

const modeChange = (label: string, against?: string): Step => ({
  rows: [
    { name: `mode ${label}, to summary and images`, figure: "listed", against },
    { name: `mode ${label}, to graph`, figure: "drawn", against },
    { name: `mode ${label}, longest task`, figure: "longestTask" },
  ],
  act: (app) => app.mode(label).locator("xpath=ancestor-or-self::label").click(),
});

const showTab = (app: App, name: string): Promise<void> => app.page.getByRole("tab", { name }).click();
const tab = (name: string): Step => ({ rows: timeAndTask(name), act: (app) => showTab(app, name) });

/** A large input has no list of copies, but draws the costliest. */
const costliest = (app: App) =>
  app
    .section("Copied")
    .getByRole("button")
    .or(cards(app.page, /duplicated, split/))
    .first();
const cut = (app: App) => app.button(/^Cut its use/).first();

async function scroll({ page }: App, x: number): Promise<void> {
  await page.mouse.move(x, 250);
  for (let turn = 0; turn < 10; turn++) await page.mouse.wheel(0, 2000);
}

export const STEPS: readonly Step[] = [
  {
    rows: [
      { name: "Open, to the first screen with all advice", figure: "drawn", against: "post-link auto" },
      { name: "Open, longest task", figure: "longestTask" },
    ],
    isNeeded: true,
    act: (app, paths) => (statSync(paths[0]).isDirectory() ? app.openFolder(paths[0]) : app.open(paths)),
  },
  modeChange("None"),
  { ...modeChange("Per kernel", "post-link per kernel"), isNeeded: true },
  {
    rows: timeAndTask("select and explain a copy"),
    isNeeded: true,
    prepare: (app) => costliest(app).isVisible(),
    act: (app) => costliest(app).press("Enter"),
  },
  {
    rows: timeAndTask("what-if"),
    prepare: (app) => cut(app).isVisible(),
    act: (app) => cut(app).click(),
  },
  {
    rows: timeAndTask("select and explain an image"),
    isNeeded: true,
    async prepare(app) {
      if (await app.button("End what-if").isVisible()) await app.button("End what-if").click();
      await app.choose(/^(In order|By source|By family)/, "By size");
    },
    act: (app) => app.images.first().click(),
  },
  { rows: [{ name: "scroll the images, longest task", figure: "longestTask" }], act: (app) => scroll(app, 100) },
  { rows: timeAndTask("search"), act: (app) => app.search.fill("e 1") },
  { ...tab("Modules"), prepare: (app) => app.search.blur() },
  tab("Size"),
  tab("Duplicates"),
  tab("Compare"),
  { ...tab("Code"), isNeeded: true, prepare: (app) => app.button("Select nothing").click() },
  { rows: [{ name: "scroll the code, longest task", figure: "longestTask" }], act: (app) => scroll(app, 700) },
  {
    rows: [{ name: "zip per kernel", figure: "drawn", against: "post-link per kernel" }],
    act: (app) => Promise.all([app.page.waitForEvent("download"), app.button("Download all").click()]),
  },
];
