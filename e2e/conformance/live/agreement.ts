import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { disagreements, type Form } from "../compare.ts";
import { inTemporaryFolder } from "../real-tools.ts";
import { titleOf, type Trial } from "../trials.ts";
import { UNJUDGED } from "../unjudged.ts";

/** No list can name the modules of other seeds. */
const isHunt = "SEEDS" in process.env || "FIRST_SEED" in process.env;

/** A test for each trial: the built command line must give what the real tool gives. */
export function testAgreement(trials: readonly Trial[], forms: readonly Form[]): void {
  for (const trial of trials) {
    test(titleOf(trial), ({ skip }) => {
      const found = inTemporaryFolder((folder) => {
        writeFileSync(join(folder, trial.name), trial.bytes);
        return disagreements(trial, join(folder, trial.name), forms);
      });
      skip(found === undefined && (isHunt || UNJUDGED.has(titleOf(trial))), "the real tools cannot judge this input");
      expect(found, "if the real tool cannot judge this, list it in unjudged.ts").toEqual([]);
    });
  }
}
