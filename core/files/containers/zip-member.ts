import CRC32 from "crc-32";
import { Z_NO_FLUSH, Z_OK, Z_STREAM_END, zlibInflate, zlibInflateInit2, ZStream } from "pako";
import { type Budget, LimitError, LIMITS } from "../inputs/limits.ts";
import type { ByteSource } from "./byte-source.ts";
import type { Fields } from "./container.ts";

/** What a zip's directory says about a member. */
export interface StoredMember {
  readonly length: number;
  readonly crc: number;
  readonly isDeflated: boolean;
}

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
export class ZipMember implements ByteSource {
  readonly length: number;
  private readonly chunks = new Map<number, Uint8Array<ArrayBuffer>>();
  private readonly checkpoints: Position[] = [];
  private position?: Position;
  /** The checksum of the first `summedChunks` chunks. */
  private crc = 0;
  private summedChunks = 0;

  constructor(
    private readonly data: Fields,
    private readonly stored: StoredMember,
    private readonly budget: Budget,
  ) {
    this.length = stored.length;
  }

  subarray(start: number, end: number): Uint8Array {
    if (end - start > LIMITS.deviceBytes) throw new LimitError(this.data.path, "deviceBytes");
    const bytes = new Uint8Array(end - start);
    for (let offset = start; offset < end;) {
      const within = offset % CHUNK_BYTES;
      const part = this.chunkAt((offset - within) / CHUNK_BYTES).subarray(within, within + end - offset);
      bytes.set(part, offset - start);
      offset += part.length;
    }
    return bytes;
  }

  /** Goes through what has not been read yet, and refuses the member if its checksum is wrong. */
  verify(): void {
    while (this.summedChunks * CHUNK_BYTES < this.length) this.unpackChunk(this.summedChunks);
    if (this.crc >>> 0 !== this.stored.crc) throw this.data.damaged("its checksum is wrong");
  }

  private chunkAt(index: number): Uint8Array {
    return this.chunks.get(index) ?? this.unpackChunk(index);
  }

  private unpackChunk(index: number): Uint8Array {
    if (!this.stored.isDeflated) return this.sum(index, this.data.slice(index * CHUNK_BYTES, this.lengthOf(index)));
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
