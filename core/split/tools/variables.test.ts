import { afterEach, expect, test, vi } from "vitest";
import { read } from "../../text/testing.ts";
import { Draft } from "../engine/draft.ts";
import { splitModule } from "../split-module.ts";
import { defaultSettings } from "../tools.ts";

const COUNT = 300;

/** Each kernel reaches one variable of its own, a second through its initializer, and a third through its comdat. */
const module = read(
  Array.from(
    { length: COUNT },
    (_, n) => `
      $c${n} = comdat any
      @first${n} = linkonce_odr global ptr @second${n}, comdat($c${n})
      @second${n} = internal global i32 0
      @third${n} = linkonce_odr global i32 0, comdat($c${n})
      define spir_kernel void @k${n}() {
        store ptr null, ptr @first${n}
        ret void
      }`,
  ).join("") + "\n@everywhere = global i32 0",
);

afterEach(() => vi.restoreAllMocks());

test.each(["igc", "post-link-2022"])("%s offers all variables, but copies only those that stay", (tool) => {
  const add = vi.spyOn(Draft.prototype, "add");
  const { images } = splitModule(module, { ...defaultSettings(tool), mode: "kernel" });
  expect(add.mock.calls.length).toBeLessThan(3 * module.symbols.length);
  expect(images.at(-1).definitionNames()).toEqual(["first0", "second0", "third0", "k0", "everywhere"]);
  const copied = images[0].trace().find(({ kind }) => kind === "copy");
  expect(copied.definitions).toHaveLength(3 * COUNT + 2);
});
