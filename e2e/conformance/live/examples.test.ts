import { exampleTrials, lessonTrials } from "../trials.ts";
import { testAgreement } from "./agreement.ts";

testAgreement([...exampleTrials(), ...lessonTrials()], ["as given"]);
