import type { Format } from "../module/module.ts";
import { readBitcode } from "./read/module.ts";
import { writeImage } from "./write/write.ts";

export { isBitcode } from "./stream/decode.ts";

export const bitcodeFormat: Format = {
  extension: "bc",
  read: (name, bytes) => readBitcode(bitcodeFormat, name, bytes),
  write: writeImage,
};
