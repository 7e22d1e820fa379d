/** Bytes by what they hold. */
export interface Bytes {
  /** Instructions, data, decorations, types and constants. */
  readonly code: number;
  /** A kernel's name is there three times: for the reader, for the linker and for the runtime. */
  readonly names: number;
  readonly debug: number;
}

export const NO_BYTES: Bytes = { code: 0, names: 0, debug: 0 };

export function totalOf({ code, names, debug }: Bytes): number {
  return code + names + debug;
}

export function sumOfBytes(all: Iterable<Bytes>): Bytes {
  const sum = { code: 0, names: 0, debug: 0 };
  for (const { code, names, debug } of all) {
    sum.code += code;
    sum.names += names;
    sum.debug += debug;
  }
  return sum;
}

export function bytesIn(holders: readonly { readonly bytes: Bytes }[]): Bytes {
  return sumOfBytes(holders.map(({ bytes }) => bytes));
}

export function less(whole: Bytes, part: Bytes): Bytes {
  return { code: whole.code - part.code, names: whole.names - part.names, debug: whole.debug - part.debug };
}

/** The bytes of an image, and of those what each of `Image.definitions` owns. */
export interface Contents {
  readonly bytes: Bytes;
  readonly definitions: readonly Bytes[];
}
