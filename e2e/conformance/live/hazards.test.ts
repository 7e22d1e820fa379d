import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { askSplitscope, newFolder } from "../answer.ts";
import { disassemble } from "../compare.ts";
import { HAZARD_TRIALS } from "../hazards.ts";
import { ORACLES } from "../oracles/oracles.ts";
import { inTemporaryFolder } from "../real-tools.ts";
import { titleOf } from "../trials.ts";

for (const trial of HAZARD_TRIALS) {
  test(`${titleOf(trial)}: the real tool ${trial.effect}, while Splitscope writes valid images`, () => {
    inTemporaryFolder((folder) => {
      const input = join(folder, trial.name);
      writeFileSync(input, trial.bytes);
      expect(ORACLES[trial.tool].ask(trial.flags, input, newFolder(folder, "theirs"))?.outcome).toBe("crashed");
      const ours = askSplitscope(trial, input, newFolder(folder, "ours"));
      expect(ours.outcome).toBe("split");
      for (const { code } of ours.images) expect(disassemble(code)).toContain("spir_kernel");
    });
  });
}
