const [RETURN, NEWLINE] = [0x0d, 0x0a];

export function concatBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

/** Text whose lines end in `\n`. If its first line does, it is returned as it is. */
export function withUnixLines(bytes: Uint8Array): Uint8Array {
  if (bytes[bytes.indexOf(NEWLINE) - 1] !== RETURN) return bytes;
  const kept = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] !== RETURN || bytes[at + 1] !== NEWLINE) kept[length++] = bytes[at];
  }
  return kept.subarray(0, length);
}
