import { readFileSync } from "node:fs";
import { POST_LINK } from "../real-tools.ts";
import { testAgreement } from "./agreement.ts";

// A kernel for each device-library name that the real binary holds, so that each name's bit shows in one property file.
const names = new Set(readFileSync(POST_LINK, "latin1").match(/(?<=\0)__devicelib_\w+(?=\0)/g));
const functions = Array.from(
  names,
  (name) => `declare void @${name}()\ndefine spir_kernel void @k${name}() {\n  call void @${name}()\n  ret void\n}`,
);
const file = { name: "device-library.ll", bytes: Buffer.from(['target triple = "spir64"', ...functions].join("\n")) };

testAgreement(
  [
    { ...file, tool: "post-link", flags: "-split=kernel -properties" },
    { ...file, tool: "post-link-2022", flags: "-split=kernel" },
  ],
  ["as given"],
);
