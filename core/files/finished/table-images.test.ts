import { afterEach, expect, test, vi } from "vitest";
import { recordedUnder } from "../../../e2e/fixtures/files/recorded.ts";
import { bitcodeFormat } from "../../bitcode/format.ts";
import { indexOf } from "../../module/indexing.ts";
import { wholeOf } from "../containers/byte-source.ts";
import { readModule } from "../inputs/content.ts";
import { readIndex } from "./table-images.ts";

afterEach(() => vi.restoreAllMocks());

test("an image of which only the index is kept decodes its code once more, and only when that is asked for", () => {
  const { path, bytes } = recordedUnder("temps/app_0.bc")[0];
  const whole = indexOf(readModule(path, wholeOf(bytes)));
  const reads = vi.spyOn(bitcodeFormat, "read");
  const image = readIndex(path, wholeOf(bytes));
  expect(image.symbols).toEqual(whole.symbols);
  expect(reads).toHaveBeenCalledTimes(1);
  expect(indexOf(image).fingerprints).toEqual(whole.fingerprints);
  expect(reads).toHaveBeenCalledTimes(2);
});
