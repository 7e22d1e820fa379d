import { randomTrials } from "../trials.ts";
import { testAgreement } from "./agreement.ts";

// For a longer hunt, set SEEDS to the number of modules for each tool, and FIRST_SEED to where they start.
testAgreement(randomTrials(Number(process.env.SEEDS ?? 12), Number(process.env.FIRST_SEED ?? 100)), [
  "as given",
  "assembled",
]);
