import { caseTrials } from "../trials.ts";
import { testAgreement } from "./agreement.ts";

testAgreement(caseTrials(), ["as given", "assembled", "assembled, written as text"]);
