import { InputError } from "../../module/input-error.ts";

/** Far above real use: the device code of the largest public SYCL project is 14 MB, or 92 MB as text. */
export const LIMITS = {
  /** The device code of all files together. Host code is not read, and does not count. */
  deviceBytes: 2 ** 31,
  /** What compressed bundles and images unpack to, together. It is held in memory. */
  unpackedBytes: 2 ** 30,
  /** What is read of the members of zip files, together. It passes through, and costs only time. */
  zippedBytes: 2 ** 34,
  /** Containers inside containers. A zip of archives of fat objects has three. */
  nesting: 8,
  /** Containers and modules, counting those inside containers. Also the members of one zip file. */
  files: 200_000,
} as const;

/** It ends the opening, even where a file that is merely damaged would be skipped. */
export class LimitError extends InputError {
  constructor(path: string, limit: keyof typeof LIMITS) {
    const gibibytes = `more than ${LIMITS[limit] / 2 ** 30} GiB`;
    const excess = {
      deviceBytes: `brings the device code to ${gibibytes}`,
      unpackedBytes: `brings the unpacked data to ${gibibytes}`,
      zippedBytes: `brings the data in zip files to ${gibibytes}`,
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
  private readonly spent = { deviceBytes: 0, unpackedBytes: 0, zippedBytes: 0, files: 0 };

  spend(path: string, limit: keyof Budget["spent"], amount: number): void {
    this.expect(path, limit, amount);
    this.spent[limit] += amount;
  }

  /** Refuses now what would pass the limit bit by bit. */
  expect(path: string, limit: keyof Budget["spent"], amount: number): void {
    if (this.spent[limit] + amount > LIMITS[limit]) throw new LimitError(path, limit);
  }
}
