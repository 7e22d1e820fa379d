// Zip files and wheels, with Zip64, by PKWARE's APPNOTE. Libraries for these unpack a member whole, or not synchronously.

import { InputError } from "../../module/input-error.ts";
import { decodeName } from "../../module/name-bytes.ts";
import { type Budget, LIMITS } from "../inputs/limits.ts";
import type { ByteSource } from "./byte-source.ts";
import { Fields, startsWith } from "./container.ts";
import { type StoredMember, ZipMember } from "./zip-member.ts";

export interface ZipEntry {
  readonly path: string;
  readonly modified: number;
  /** Each read starts anew. A read of all of it is checked. */
  readonly bytes: ByteSource;
  /** For many reads. What it gives holds buffers, so it is not for keeping. */
  readonly open: () => ZipMember;
}

const NOUN = "a zip file";
const END = { magic: "PK\x05\x06", bytes: 22, maxComment: 0xffff };
const LOCATOR = { magic: "PK\x06\x07", bytes: 20 };
const ENTRY = { magic: "PK\x01\x02", bytes: 46 };
const LOCAL = { magic: "PK\x03\x04", bytes: 30 };
const EXTRA = { zip64: 1, unixTime: 0x5455 };
const METHOD = { stored: 0, deflated: 8 };
/** In the place of a number that is in the Zip64 field. */
const ESCAPE = 0xffff_ffff;

export function isZip(head: Uint8Array): boolean {
  return startsWith(head, LOCAL.magic) || startsWith(head, END.magic);
}

export function* zipEntries(zipPath: string, bytes: ByteSource, budget: Budget): Generator<ZipEntry> {
  const file = new Fields(zipPath, NOUN, bytes);
  const { count, directory } = directoryOf(file);
  if (count > LIMITS.files) {
    throw new InputError(`${zipPath} has more than ${LIMITS.files.toLocaleString("en")} members, which is the limit.`, {
      hint: "Unpack the object files or the library, and open those.",
    });
  }
  for (let offset = 0; offset < directory.length;) {
    const entry = directory.part(offset, ENTRY.bytes).loaded();
    if (!startsWith(entry.head, ENTRY.magic)) throw file.damaged("its directory has a gap");
    const [nameLength, extraLength, commentLength] = [28, 30, 32].map((at) => entry.uint(at, 2));
    const name = decodeName(directory.slice(offset + ENTRY.bytes, nameLength));
    const extras = directory.part(offset + ENTRY.bytes + nameLength, extraLength);
    offset += ENTRY.bytes + nameLength + extraLength + commentLength;
    if (/[\\/]$/.test(name)) continue;

    const wide = extraField(extras, EXTRA.zip64);
    let wideCount = 0;
    const [length, storedLength, start] = [24, 20, 42].map((at) =>
      wide && entry.uint(at, 4) === ESCAPE ? wide.uint(8 * wideCount++, 8) : entry.uint(at, 4),
    );
    const path = `${zipPath}/${name}`;
    const [isEncrypted, method, crc] = [entry.uint(8, 2) & 1, entry.uint(10, 2), entry.uint(16, 4)];
    const open = (): ZipMember => {
      if (isEncrypted || !Object.values(METHOD).includes(method)) {
        const form = isEncrypted ? "encrypted" : `compressed by method ${method}, not by deflate`;
        throw new InputError(`${path} is ${form}.`, { hint: "Unpack the zip file, and open the folder." });
      }
      const member: StoredMember = { length, crc, isDeflated: method === METHOD.deflated };
      return new ZipMember(
        dataAt(new Fields(path, "a member of a zip file", bytes), start, storedLength),
        member,
        budget,
      );
    };
    const subarray = (from: number, to: number): Uint8Array => {
      const member = open();
      const range = member.subarray(from, to);
      if (range.length === length) member.verify();
      return range;
    };
    yield { path, modified: timeOf(entry, extras), bytes: { length, subarray }, open };
  }
}

function directoryOf(file: Fields): { count: number; directory: Fields } {
  const tailStart = Math.max(0, file.length - END.bytes - END.maxComment);
  const tail = file.part(tailStart).bytes;
  let found = tail.length - END.bytes;
  while (found >= 0 && !startsWith(tail.subarray(found), END.magic)) found--;
  if (found < 0) throw file.damaged("it has no directory");
  const end = tailStart + found;
  const locator = end - LOCATOR.bytes;
  if (locator < 0 || !startsWith(file.slice(locator, 4), LOCATOR.magic))
    return { count: file.uint(end + 10, 2), directory: file.part(file.uint(end + 16, 4), file.uint(end + 12, 4)) };
  const record = file.part(file.uint(locator + 8, 8));
  return { count: record.uint(32, 8), directory: file.part(record.uint(48, 8), record.uint(40, 8)) };
}

function extraField(extras: Fields, id: number): Fields | undefined {
  for (let offset = 0; offset + 4 <= extras.length; offset += 4 + extras.uint(offset + 2, 2)) {
    if (extras.uint(offset, 2) === id) return extras.part(offset + 4, extras.uint(offset + 2, 2));
  }
  return undefined;
}

function dataAt(file: Fields, start: number, length: number): Fields {
  if (!startsWith(file.slice(start, 4), LOCAL.magic)) throw file.damaged(`there is no member at byte ${start}`);
  return file.part(start + LOCAL.bytes + file.uint(start + 26, 2) + file.uint(start + 28, 2), length);
}

/** Unix time where the zip has it, else MS-DOS's local time, in steps of two seconds. */
function timeOf(entry: Fields, extras: Fields): number {
  const unix = extraField(extras, EXTRA.unixTime);
  if (unix && unix.length >= 5 && unix.uint(0, 1) & 1) return 1000 * unix.uint(1, 4);
  const [time, date] = [entry.uint(12, 2), entry.uint(14, 2)];
  const [year, month, day] = [1980 + (date >> 9), ((date >> 5) & 15) - 1, date & 31];
  return new Date(year, month, day, time >> 11, (time >> 5) & 63, 2 * (time & 31)).getTime();
}
