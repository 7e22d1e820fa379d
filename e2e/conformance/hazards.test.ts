import { expect, test } from "vitest";
import { readCommand } from "../../core/split/command.ts";
import { splitModule } from "../../core/split/split-module.ts";
import { textFormat } from "../../core/text/format.ts";
import { HAZARD_TRIALS } from "./hazards.ts";
import { titleOf } from "./trials.ts";

for (const trial of HAZARD_TRIALS) {
  test(`${titleOf(trial)}: Splitscope finishes, and says that the real tool ${trial.effect}`, () => {
    const split = splitModule(textFormat.read(trial.name, trial.bytes), readCommand(trial.flags, trial.tool));
    expect(split.hazards().map(({ effect }) => effect)).toContain(trial.effect);
    expect(split.images.length).toBeGreaterThan(0);
  });
}
