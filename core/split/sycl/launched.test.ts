import { expect, test } from "vitest";
import { Random } from "../../../e2e/fixtures/random.ts";
import { read } from "../../text/testing.ts";
import { splitModule } from "../split-module.ts";
import { defaultSettings, withSwitch } from "../tools.ts";

const kernel = (name, source, body = "", more = "") =>
  `define spir_kernel void @${name}(ptr %p) "sycl-module-id"="${source}.cpp" ${more} { ${body} ret void }`;
const store = (variable, space = 1) => `store i32 1, ptr addrspace(${space}) @${variable}`;

function groups(lines, launched, changes = {}) {
  const module = read(['target triple = "spir64"', ...lines].join("\n"));
  const { images, refusal } = splitModule(module, { ...defaultSettings(), launched, ...changes });
  expect(refusal).toBeUndefined();
  return images.map(({ entryPoints }) => entryPoints.map((id) => module.symbols[id].name).join(" ")).sort();
}

const PLAIN = [
  kernel("a1", "a"),
  kernel("a2", "a"),
  kernel("b1", "b"),
  kernel("b2", "b"),
  kernel("wide", "b", "", "!intel_reqd_sub_group_size !{i32 16}"),
];

test("launched kernels share images across sources, and are still parted by requirements", () => {
  expect(groups(PLAIN, ["a1", "b1", "wide", "unknown"])).toEqual(["a1 b1", "a2", "b2", "wide"]);
  expect(groups(PLAIN, ["a1", "b1"], { mode: "none" })).toEqual(["a1 b1", "a2 b2 wide"]);
  expect(groups(PLAIN, ["unknown"])).toEqual(["a1 a2", "b1 b2", "wide"]);
});

const GLOBAL = '"sycl-device-global-size"="4" "sycl-unique-id"="v"';
test.each([
  ["a mutable variable", "addrspace(1) global i32 0", 1, true],
  ["an image-scoped device global", `addrspace(1) global i32 0 ${GLOBAL} "sycl-device-image-scope"="true"`, 1, true],
  ["a plain device global", `addrspace(1) global i32 0 ${GLOBAL}`, 1, false],
  ["a constant", "addrspace(1) constant i32 0", 1, false],
  ["work-group memory", "addrspace(3) global i32 undef", 3, false],
])("%s", (_, variable, space, ties) => {
  const lines = [
    `@v = internal ${variable}`,
    `define spir_func void @touch() { ${store("v", space)} ret void }`,
    kernel("reader", "a", "call spir_func void @touch()"),
    kernel("writer", "a", store("v", space)),
    kernel("other", "a"),
  ];
  expect(groups(lines, ["reader"])).toEqual(ties ? ["other", "reader writer"] : ["reader", "writer other"]);
});

test("a kernel that calls through a pointer stays with the one that made the pointer", () => {
  const lines = [
    "define spir_func void @target() { ret void }",
    kernel("maker", "a", "store ptr @target, ptr %p"),
    kernel("caller", "a", "%f = load ptr, ptr %p call spir_func void %f()"),
    kernel("other", "a"),
  ];
  expect(groups(lines, ["caller"])).toEqual(["maker caller", "other"]);
});

test("an unsplit program with virtual functions stays whole", () => {
  const lines = [
    'define spir_func void @area() "indirectly-callable"="v" "sycl-module-id"="a.cpp" { ret void }',
    ...PLAIN.slice(0, 2),
  ];
  expect(groups(lines, ["a1"], { mode: "none" })).toEqual(["area a1 a2"]);
  expect(groups(lines, ["a1"])).toEqual(["a1", "a2", "area"]);
});

test("where images may import, no kernel is parted from an exported function of its own image", () => {
  const lines = [
    'define spir_func void @own() "sycl-module-id"="a.cpp" { ret void }',
    'define spir_func void @foreign() "sycl-module-id"="b.cpp" { ret void }',
    kernel("first", "a", "call spir_func void @own() call spir_func void @foreign()"),
    kernel("second", "a", "call spir_func void @own()"),
    kernel("third", "a", "call spir_func void @foreign()"),
  ];
  const switches = withSwitch(defaultSettings(), "imageDependencies", true);
  expect(groups(lines, ["first"], { switches })).toEqual(["own foreign first second", "third"]);
});

test.each(["none", "auto", "kernel"])("in mode %s, kernels share a variable exactly if they did before", (mode) => {
  for (let seed = 0; seed < 60; seed++) {
    const random = new Random(seed);
    const variables = ["u", "v", "w", "x"];
    const kernels = random.several(3, 12, (index) => ({ name: `k${index}`, uses: random.some(variables, 0.2) }));
    const lines = [
      ...variables.flatMap((name) => [
        `@${name} = internal addrspace(1) global i32 0`,
        `define spir_func void @touch_${name}() { ${store(name)} ret void }`,
      ]),
      ...kernels.map(({ name, uses }) => {
        const body = uses.map((used) => (random.chance(0.5) ? store(used) : `call spir_func void @touch_${used}()`));
        return kernel(name, random.pick(["a", "b", "c"]), body.join(" "));
      }),
    ];
    const launched = random.some(kernels, 0.4).map(({ name }) => name);
    const [before, after] = [[], launched].map((names) => groups(lines, names, { mode }).map((one) => one.split(" ")));
    const sharing = (images, variable) =>
      images
        .map((image) => image.filter((name) => kernels[name.slice(1)].uses.includes(variable)).join())
        .filter(Boolean)
        .sort();
    for (const variable of variables)
      expect(sharing(after, variable), `seed ${seed}`).toEqual(sharing(before, variable));
    expect(after.flat().sort()).toEqual(before.flat().sort());
    const strays = after.filter((image) => image.some((name) => launched.includes(name))).flat();
    expect(strays.filter((name) => !launched.includes(name) && kernels[name.slice(1)].uses.length === 0)).toEqual([]);
  }
});
