import fc from "fast-check";
import { expect, test } from "vitest";
import { splitModule } from "../../split/split-module.ts";
import { defaultSettings, TOOLS } from "../../split/tools.ts";
import { textFormat } from "../../text/format.ts";
import { withEdits } from "./edited-module.ts";
import { editsOf } from "./what-if.ts";

const KERNELS = ["k0", "k1", "k2", "k3"];
const FUNCTIONS = ["f0", "f1", "f2", "f3", "f4"];
const VARIABLES = ["v0", "v1", "v2"];
const NAMES = [...KERNELS, ...FUNCTIONS, ...VARIABLES];

const symbol = fc.record({
  uses: fc.array(fc.record({ target: fc.constantFrom(...FUNCTIONS, ...VARIABLES), isCall: fc.boolean() }), {
    maxLength: 3,
  }),
  linkage: fc.constantFrom("", "internal", "linkonce_odr", "weak_odr"),
  source: fc.constantFrom("a.cpp", "b.cpp"),
  isMarked: fc.boolean(),
  callsPointer: fc.boolean(),
});

function moduleOf(symbols, listed) {
  const lines = symbols.map(({ name, uses, linkage, source, isMarked, callsPointer }) => {
    if (VARIABLES.includes(name))
      return `@${name} = ${linkage} global [${uses.length} x ptr] [${uses.map(({ target }) => `ptr @${target}`).join()}]`;
    const body = uses.map(({ target, isCall }) =>
      isCall && FUNCTIONS.includes(target) ? `call void @${target}(ptr %p)` : `store ptr @${target}, ptr %p`,
    );
    const head = KERNELS.includes(name)
      ? `spir_kernel void @${name}(ptr %p) "sycl-module-id"="${source}" "module-id"="${source}"`
      : `${linkage} void @${name}(ptr %p) ${isMarked ? '"referenced-indirectly"' : ""}`;
    return `define ${head} {\n${body.join("\n")}\n${callsPointer ? "call void %p(ptr %p)" : ""}\nret void\n}`;
  });
  const list = ["v0", ...listed].map((name) => `ptr @${name}`);
  lines.push(`@llvm.compiler.used = appending global [${list.length} x ptr] [${list.join()}], section "llvm.metadata"`);
  return textFormat.read("test.ll", new TextEncoder().encode(`target triple = "spir64"\n${lines.join("\n")}`));
}

function contents(module, settings) {
  return splitModule(module, settings).images.map((image) => ({
    entryPoints: image.entryPoints.map((id) => module.symbols[id].name),
    definitions: image.definitionNames().sort(),
  }));
}

test("a what-if splits as the module does when it is really changed", () => {
  const program = fc.array(symbol, { minLength: NAMES.length, maxLength: NAMES.length });
  const changes = [fc.array(fc.nat(), { maxLength: 4 }), fc.subarray(KERNELS, { maxLength: 2 })];
  fc.assert(
    fc.property(program, fc.subarray(KERNELS, { maxLength: 1 }), ...changes, (unnamed, listed, picks, leftOut) => {
      const symbols = unnamed.map((one, index) => ({ ...one, name: NAMES[index] }));
      const pairs = symbols.flatMap(({ name, uses }) => uses.map(({ target }) => [name, target]));
      const cuts = pairs.length > 0 ? picks.map((pick) => pairs[pick % pairs.length]) : [];
      const isCut = (user, target) => cuts.some(([from, to]) => from === user && to === target);
      const changed = moduleOf(
        symbols
          .filter(({ name }) => !leftOut.includes(name))
          .map((one) => ({ ...one, uses: one.uses.filter(({ target }) => !isCut(one.name, target)) })),
        listed.filter((name) => !leftOut.includes(name)),
      );

      const module = moduleOf(symbols, listed);
      const whatIf = [
        ...cuts.map(([user, symbol]) => ({ kind: "cut", user, symbol })),
        ...leftOut.map((symbol) => ({ kind: "entry-point", symbol })),
      ];
      const view = withEdits(module, editsOf(module, whatIf));
      for (const [tool, { modes }] of Object.entries(TOOLS)) {
        // A what-if leaves the sizes of functions as they are, and AMDGPU balances by them.
        if (tool === "amdgpu") continue;
        for (const { mode } of modes) {
          const settings = { ...defaultSettings(tool), mode };
          expect(contents(view, settings), `${tool} ${mode}`).toEqual(contents(changed, settings));
        }
      }
    }),
    { seed: 4, numRuns: 150 },
  );
});
