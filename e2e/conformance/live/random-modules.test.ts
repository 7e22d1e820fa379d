import { randomJoin } from "../../fixtures/random-join.ts";
import { randomTrials } from "../trials.ts";
import { testAgreement } from "./agreement.ts";

// For a longer hunt, set SEEDS to the number of modules for each tool, and FIRST_SEED to where they start.
testAgreement(randomTrials(Number(process.env.SEEDS ?? 12), Number(process.env.FIRST_SEED ?? 100)), [
  "as given",
  "assembled",
]);

const joins = Array.from({ length: 16 }, (_, seed) => ({
  name: `join-${seed}.ll`,
  bytes: Buffer.from(randomJoin(seed)),
  flags: "-symbols",
}));
testAgreement(
  joins.flatMap((join) => (["post-link", "post-link-2022"] as const).map((tool) => ({ ...join, tool }))),
  ["as given", "assembled"],
);
