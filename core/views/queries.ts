// What a view can ask about a split. A query takes a `Session` first, and gives plain data.

export * from "./changes.ts";
export * from "./code.ts";
export * from "./compare.ts";
export * from "./duplicates.ts";
export * from "./family.ts";
export * from "./features.ts";
export * from "./graph.ts";
export * from "./image-details.ts";
export * from "./images.ts";
export * from "./launches.ts";
export * from "./lessons/question.ts";
export * from "./lessons/step.ts";
export * from "./modules.ts";
export * from "./rules.ts";
export * from "./search.ts";
export * from "./selection.ts";
export * from "./size.ts";
export * from "./stepper.ts";
export * from "./summary.ts";
export * from "./symbol-details.ts";
export * from "./what-if.ts";
export * from "./whole-code.ts";
export * from "./why.ts";
