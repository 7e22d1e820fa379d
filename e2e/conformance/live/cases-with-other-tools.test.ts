import { crossTrials } from "../trials.ts";
import { testAgreement } from "./agreement.ts";

testAgreement(crossTrials(), ["as given", "assembled"]);
