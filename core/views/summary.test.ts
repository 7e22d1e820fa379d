import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Random } from "../../e2e/fixtures/random.ts";
import { mistyped } from "../../e2e/fixtures/typing-mistakes.ts";
import { NO_WHAT_IF } from "../explain/compare/what-if.ts";
import { openFiles } from "../files/open.ts";
import { InputError } from "../module/input-error.ts";
import { defaultSettings } from "../split/tools.ts";
import { sessionsOf } from "./session.ts";
import { outcome } from "./summary.ts";

test("a note is not counted among the findings that the summary warns of", () => {
  const opened = openFiles([{ path: "app.bc", bytes: readFileSync("public/examples/spec-constant.bc") }], {});
  const session = sessionsOf(opened, false)({ settings: defaultSettings(), whatIf: NO_WHAT_IF });
  expect(outcome(session)).toMatchObject({ findingCount: 0, noteCount: 1 });
});

// Opening a file does not check the operands of its instructions.
test("text with a mistyped instruction is split and sized, or refused with a message", () => {
  const text = readFileSync("e2e/conformance/live/size-sources/operations.ll", "utf8");
  const random = new Random(1);
  let sized = 0;
  for (let trial = 0; trial < 200; trial++) {
    const bytes = new TextEncoder().encode(mistyped(text, random).text);
    try {
      const sessionFor = sessionsOf(openFiles([{ path: "typed.ll", bytes }], {}), false);
      if (outcome(sessionFor({ settings: defaultSettings(), whatIf: NO_WHAT_IF })).size.total > 0) sized++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  expect(sized).toBeGreaterThan(50);
});
