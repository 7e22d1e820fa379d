import { moduleOf } from "../module/indexing.ts";
import type { Format } from "../module/module.ts";
import { BitcodeModule } from "./read/module.ts";
import { writeImage } from "./write/write.ts";

export { isBitcode } from "./stream/decode.ts";

export const bitcodeFormat: Format = {
  extension: "bc",
  read(name, bytes) {
    const file = new BitcodeModule(bitcodeFormat, name, bytes);
    return moduleOf(file, file);
  },
  write: writeImage,
};
