import { InputError } from "../../module/input-error.ts";

/** Far above real use: the device code of the largest public SYCL project is 14 MB, or 92 MB as text. */
export const LIMITS = {
  /** All files together. */
  inputBytes: 2 ** 31,
  /** Everything that is decompressed, together. */
  unpackedBytes: 2 ** 30,
  /** Containers inside containers. A zip of archives of fat objects has three. */
  nesting: 8,
  /** Files, counting those inside containers. */
  files: 200_000,
} as const;

/** It ends the opening, even where a file that is merely damaged would be skipped. */
export class LimitError extends InputError {
  constructor(path: string, limit: keyof typeof LIMITS) {
    const excess = {
      inputBytes: `brings the input to more than ${LIMITS.inputBytes / 2 ** 30} GiB`,
      unpackedBytes: `brings the unpacked data to more than ${LIMITS.unpackedBytes / 2 ** 30} GiB`,
      nesting: `has containers more than ${LIMITS.nesting} deep`,
      files: `brings the input to more than ${LIMITS.files.toLocaleString("en")} files`,
    };
    super(`${path} ${excess[limit]}, which is the limit.`, {
      hint: "Open only the linked module, or the object files of one program.",
    });
  }
}

/** What one opening has used of the limits. Spend first, then allocate. */
export class Budget {
  private readonly spent = { inputBytes: 0, unpackedBytes: 0, files: 0 };

  spend(path: string, limit: keyof Budget["spent"], amount: number): void {
    this.spent[limit] += amount;
    if (this.spent[limit] > LIMITS[limit]) throw new LimitError(path, limit);
  }
}
