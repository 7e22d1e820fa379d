import type { Format } from "../module/module.ts";
import { BitcodeModule } from "./read/module.ts";

export { isBitcode } from "./stream/decode.ts";

export const bitcodeFormat: Format = {
  extension: "bc",
  read: (name, bytes) => new BitcodeModule(bitcodeFormat, name, bytes),
  write() {
    throw new Error("Writing bitcode is not written yet.");
  },
};
