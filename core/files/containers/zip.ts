import { type UnzipFileInfo, unzipSync } from "fflate";
import { type Container, startsWith } from "./container.ts";

export const zip: Container = {
  noun: "a zip file",
  recognises: (bytes) => startsWith(bytes, "PK\x03\x04") || startsWith(bytes, "PK\x05\x06"),
  members(file, budget) {
    function account({ size, originalSize }: UnzipFileInfo): boolean {
      budget.spend(file.path, "files", 1);
      budget.spend(file.path, "unpackedBytes", Math.max(size, originalSize));
      return false;
    }
    // The first pass only reads the directory, so that nothing is unpacked of a file that is too large.
    file.unpack(() => unzipSync(file.bytes, { filter: account }));
    const entries = file.unpack(() => unzipSync(file.bytes, { filter: ({ name }) => !name.endsWith("/") }));
    return Object.entries(entries).map(([name, bytes]) => ({ name, bytes }));
  },
};
