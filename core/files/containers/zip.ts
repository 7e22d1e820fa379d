// Zip files and wheels, with Zip64, by PKWARE's APPNOTE. Libraries for these unpack a member whole, or not synchronously.

import { Z_NO_FLUSH, Z_OK, Z_STREAM_END, zlibInflate, zlibInflateInit2, ZStream } from "pako";
import { InputError } from "../../module/input-error.ts";
import { decodeName } from "../../module/name-bytes.ts";
import { type Budget, LimitError, LIMITS } from "../inputs/limits.ts";
import type { ByteSource } from "./byte-source.ts";
import { Fields, startsWith } from "./container.ts";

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
      const data = dataAt(new Fields(path, "a member of a zip file", bytes), start, storedLength);
      return new ZipMember(data, length, crc, method === METHOD.deflated, budget);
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

import CRC32 from "crc-32";
/** A member is unpacked a chunk at a time. */
const CHUNK_BYTES = 2 ** 16;
/** 32 MiB, so that going back from an object's section table to its sections seldom unpacks anything again. */
const CHUNKS_KEPT = 512;
/** Deflate can only go forward, so its state (50 kB) is saved every 16 MiB. */
const CHUNKS_PER_CHECKPOINT = 256;
const MAX_READ_BYTES = 2 ** 20;
const RAW_DEFLATE = -15;
const NOTHING = new Uint8Array(0);

/** An inflater that stands at the start of a chunk. */
interface Position {
  readonly stream: ZStream;
  chunk: number;
}

/** Any range of a zip's member, in memory that does not grow with the member. */
class ZipMember implements ByteSource {
  private readonly chunks = new Map<number, Uint8Array<ArrayBuffer>>();
  private readonly checkpoints: Position[] = [];
  private position?: Position;
  /** The checksum of the first `summedChunks` chunks. */
  private crc = 0;
  private summedChunks = 0;

  constructor(
    private readonly data: Fields,
    readonly length: number,
    private readonly statedCrc: number,
    private readonly isDeflated: boolean,
    private readonly budget: Budget,
  ) {}

  subarray(start: number, end: number): Uint8Array {
    if (end - start > LIMITS.deviceBytes) throw new LimitError(this.data.path, "deviceBytes");
    const bytes = new Uint8Array(end - start);
    for (let offset = start; offset < end;) {
      const [index, within] = [Math.floor(offset / CHUNK_BYTES), offset % CHUNK_BYTES];
      const part = (this.chunks.get(index) ?? this.unpackChunk(index)).subarray(within, within + end - offset);
      bytes.set(part, offset - start);
      offset += part.length;
    }
    return bytes;
  }

  /** Goes through what has not been read yet, and refuses the member if its checksum is wrong. */
  verify(): void {
    while (this.summedChunks * CHUNK_BYTES < this.length) this.unpackChunk(this.summedChunks);
    if (this.crc >>> 0 !== this.statedCrc) throw this.data.damaged("its checksum is wrong");
  }

  private unpackChunk(index: number): Uint8Array {
    if (!this.isDeflated) return this.sum(index, this.data.slice(index * CHUNK_BYTES, this.lengthOf(index)));
    const position = this.positionBefore(index);
    while (position.chunk < index) this.inflateNext(position);
    return this.inflateNext(position);
  }

  private lengthOf(index: number): number {
    return Math.min(CHUNK_BYTES, this.length - index * CHUNK_BYTES);
  }

  private sum(index: number, chunk: Uint8Array): Uint8Array {
    this.budget.spend(this.data.path, "zippedBytes", chunk.length);
    if (index === this.summedChunks) [this.crc, this.summedChunks] = [CRC32.buf(chunk, this.crc), index + 1];
    return chunk;
  }

  /** The nearest: where the inflater stands, a checkpoint, or the start. */
  private positionBefore(index: number): Position {
    const saved = this.checkpoints.findLast(({ chunk }) => chunk <= index);
    const { position } = this;
    if (position && position.chunk <= index && position.chunk >= (saved?.chunk ?? 0)) return position;
    if (saved) return (this.position = structuredClone(saved));
    const stream = new ZStream();
    zlibInflateInit2(stream, RAW_DEFLATE);
    return (this.position = { stream, chunk: 0 });
  }

  private inflateNext(position: Position): Uint8Array {
    const { stream, chunk: index } = position;
    if (index === (this.checkpoints.length + 1) * CHUNKS_PER_CHECKPOINT) {
      Object.assign(stream, { input: NOTHING, next_in: 0, avail_in: 0, output: NOTHING });
      this.checkpoints.push(structuredClone(position));
    }
    const output = this.bufferFor(index);
    Object.assign(stream, { output, next_out: 0, avail_out: output.length });
    while (stream.avail_out > 0) {
      if (stream.avail_in === 0) {
        // Reads grow, since most members are left after a look at their start.
        const wanted = Math.min(MAX_READ_BYTES, CHUNK_BYTES / 2 + stream.total_in, this.data.length - stream.total_in);
        Object.assign(stream, { input: this.data.slice(stream.total_in, wanted), next_in: 0, avail_in: wanted });
      }
      const status = zlibInflate(stream, Z_NO_FLUSH);
      if (status !== Z_OK && (status !== Z_STREAM_END || stream.avail_out > 0))
        throw this.data.damaged("its compressed data does not unpack");
    }
    position.chunk++;
    this.chunks.set(index, output);
    return this.sum(index, output);
  }

  /** Takes over the oldest chunk's memory, once enough are kept. */
  private bufferFor(index: number): Uint8Array<ArrayBuffer> {
    const length = this.lengthOf(index);
    if (this.chunks.size < CHUNKS_KEPT) return new Uint8Array(length);
    const [[oldest, buffer]] = this.chunks;
    this.chunks.delete(oldest);
    return buffer.length === length ? buffer : new Uint8Array(length);
  }
}
