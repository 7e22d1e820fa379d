// A browser refuses to read a file that has changed since it was picked. So what a worker has read of the files is
// kept, and the next worker, after Cancel or Back, reads that copy.

export interface Range {
  readonly start: number;
  readonly bytes: Uint8Array;
}

/** The parts of one file that were read. Each lies in `copy` from `at` on. */
export interface KeptBytes {
  readonly size: number;
  readonly copy: Blob;
  readonly parts: readonly { readonly start: number; readonly end: number; readonly at: number }[];
}

/** One copy for all files, since each Blob costs a trip to the browser's own process. */
export function keep(
  files: readonly ({ size: number; ranges: readonly Range[] } | undefined)[],
): (KeptBytes | undefined)[] {
  const copy = new Blob(files.flatMap((file) => file?.ranges.map(({ bytes }) => bytes as BlobPart) ?? []));
  let length = 0;
  const partOf = ({ start, bytes }: Range) => ({
    start,
    end: start + bytes.length,
    at: (length += bytes.length) - bytes.length,
  });
  return Array.from(files, (file) => file && { size: file.size, copy, parts: file.ranges.map(partOf) });
}

export function keptSlice({ copy, parts }: KeptBytes, start: number, end: number): Blob | undefined {
  const part = parts.find((candidate) => candidate.start <= start && end <= candidate.end);
  return part && copy.slice(part.at + start - part.start, part.at + end - part.start);
}
