import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { randomModule } from "../../e2e/fixtures/random-module.ts";
import { openFiles } from "../files/open.ts";
import { sumOf } from "../module/sum.ts";
import { sizesOf } from "../size/sizes.ts";
import { defaultSettings } from "../split/tools.ts";
import { drawing } from "./graph.ts";
import { imageList } from "./images.ts";
import { lanes } from "./modules.ts";
import { sessionOf } from "./session.ts";
import { groupDetails } from "./symbol-details.ts";

const range = (count) => [...Array(count).keys()];
const sessionFor = (data, mode = "auto") => {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  return sessionOf(openFiles([{ path: "input", bytes }]), { ...defaultSettings(), mode });
};
const kernel = (name, source, count, call = "") =>
  `define spir_kernel void @${name}() "sycl-module-id"="${source}" {\n${call}${"  store volatile i32 1, ptr null\n".repeat(count)}  ret void\n}\n`;
const WINDOW = { filter: "", opened: {}, start: 0, end: 1000, width: 26, preview: 4 };
const WHOLE = [{ focus: { kind: "module" } }];
const outline = ({ rows }) => rows.map(({ depth, label }) => "  ".repeat(depth) + label);

describe("sources that instantiate two templates", () => {
  const text = range(30)
    .flatMap((n) => {
      const source = `template-instances/attention-instance-q${n}.cpp`;
      return [kernel(`_Z3bigILi${n}EEvv`, source, 200 - n), kernel(`_Z5smallILi${n}EEvv`, source, 60)];
    })
    .concat(kernel("norm", "norm.cpp", 1))
    .join("");
  const [session, perKernel] = [sessionFor(text), sessionFor(text, "kernel")];
  const list = imageList(session, WINDOW);

  test("go under one heading, with a row for the rest that opens them all", () => {
    expect(outline(list)).toEqual([
      "attention-instance-*",
      "  q0",
      "  q1",
      "  q2",
      "  q3",
      "  26 more sources",
      "norm.cpp",
    ]);
    expect(imageList(session, { ...WINDOW, opened: { [list.rows[5].id]: true } }).rowCount).toBe(32);
    expect(sumOf(list.rows.slice(1), ({ size }) => size.total)).toBe(sizesOf(session.split).total);
  });

  test("credit no image to one of its families", () => {
    const { parts, image } = list.rows[1];
    expect(parts.map(({ swatch }) => swatch?.name)).toEqual(["big", "small", undefined]);
    expect(parts[0].share / parts[1].share).toBeGreaterThan(2.5);
    expect(sumOf(parts, ({ share }) => share)).toBeCloseTo(1);
    expect(image.hue).toBeUndefined();
    expect(outline(imageList(session, { ...WINDOW, order: "family" }))[0]).toBe("Several families");
  });

  test("keep their labels distinct in a flat list", () => {
    const labels = outline(imageList(session, { ...WINDOW, order: "number" }));
    expect(new Set(labels).size).toBe(31);
    expect(Math.max(...labels.map(({ length }) => length))).toBeLessThanOrEqual(WINDOW.width);
  });

  test("show the selected image, even among the rest", () => {
    const selected = imageList(session, { ...WINDOW, filter: "q29" }).rows[0].image.index;
    const { rows, selectedRow } = imageList(session, { ...WINDOW, selected });
    expect(rows[selectedRow].label).toBe("q29");
  });

  test.each([
    ["SMALL", 30],
    ["big q2", 11],
    ["big<2>", 1],
    ["(", 61],
    ["absent", 0],
  ])("are narrowed by %s", (filter, count) => {
    expect(imageList(perKernel, { ...WINDOW, filter }).matchCount).toBe(count);
  });

  test("give the image of one kernel the colour of its family's card", () => {
    const { cards } = drawing(perKernel, WHOLE, {}).picture;
    for (const [image, { entryPoints }] of perKernel.split.images.entries()) {
      const card = cards.find(({ leads }) => leads.includes(entryPoints[0]));
      expect(perKernel.imageRef(image).hue).toBe(card.stripes[0].swatch.hue);
    }
  });
});

test("an ESIMD half has its own number, in one colour, in the list, the graph and its crumb", () => {
  const session = sessionFor(readFileSync("public/examples/esimd.bc"));
  const images = imageList(session, WINDOW).rows.map(({ image }) => image);
  const { legend } = drawing(session, WHOLE, {}).picture;
  expect(legend.map(({ text, hue }) => [text, hue])).toEqual(images.map(({ chip, hue }) => [chip, hue]));
  const { index, category } = images.find(({ tags }) => tags.includes("ESIMD"));
  expect(drawing(session, [{ focus: { kind: "image", image: index } }], {}).labels).toEqual([`Image ${category}e`]);
});

describe("a card counts images as the Inspector does", () => {
  function expectOneCount(session, cards) {
    for (const { leads, isFamily, imageCount, copies } of cards) {
      const symbols = isFamily ? leads : leads.slice(0, 1);
      const holders = session.split.images.filter(({ definitions }) => symbols.some((s) => definitions.includes(s)));
      expect(imageCount).toBe(holders.length);
      expect(groupDetails(session, { symbols, folded: [] }, 1).imageCount).toBe(imageCount);
      if (copies > 1 && !session.split.images.some(({ esimd }) => esimd === "joined")) expect(copies).toBe(imageCount);
    }
  }

  test("for a template of which one instance is copied", () => {
    const call = (n) => `  call spir_func void @_Z5applyILi${n}EEvv()\n`;
    const kernels = range(40).map((n) => kernel(`_Z3runILi${n}EEvv`, "a.cpp", 1, call(Math.max(n, 1))));
    const helpers = range(39).map(
      (n) => `define linkonce_odr spir_func void @_Z5applyILi${n + 1}EEvv() {\n  ret void\n}\n`,
    );
    const session = sessionFor([...kernels, ...helpers].join(""), "kernel");
    const { cards } = drawing(session, WHOLE, { isByCalls: true }).picture;
    expect(cards.map(({ copies }) => copies)).toEqual([1, 40]);
    expectOneCount(session, cards);
  });

  test("in the lanes of a kernel and its rounding twin", () => {
    const session = sessionFor(readFileSync("public/examples/orbits.bc"), "kernel");
    const cards = lanes(session, 5).flatMap((lane) => lane.cards);
    expect(new Set(cards.filter(({ kind }) => kind === "kernel").map(({ imageCount }) => imageCount))).toEqual(
      new Set([1]),
    );
    expectOneCount(session, cards);
  });

  test.each(range(6))("in random module %i", (seed) => {
    const session = sessionFor(randomModule(seed, { scale: 1 + 7 * (seed % 2) }));
    expectOneCount(session, drawing(session, WHOLE, { isByCalls: true }).picture.cards);
  });
});
