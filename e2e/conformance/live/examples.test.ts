import { exampleTrials } from "../trials.ts";
import { testAgreement } from "./agreement.ts";

testAgreement(exampleTrials(), ["as given"]);
