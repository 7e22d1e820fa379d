import { InputError } from "../../module/input-error.ts";
import { type Budget, LimitError, LIMITS } from "../inputs/limits.ts";
import { BLOCK_BYTES, type ByteSource, headOf, wholeOf } from "./byte-source.ts";

/** What a container says about a member, and so about every piece in that. It must survive a trip through JSON. */
export interface Labels {
  /** See `targetNamed`. */
  readonly target?: string;
  /** Set on a finished image in a program, a library or a SYCLBIN file. */
  readonly shipped?: {
    /** The bytes that it takes there, compressed or not. */
    readonly storedSize: number;
    /** As the text of a `.prop` file. */
    readonly properties?: string;
    /** What its `.sym` file listed. */
    readonly symbols?: readonly string[];
  };
}

export interface Member extends Labels {
  readonly bytes: ByteSource;
  /** In an archive. */
  readonly name?: string;
}

export interface Container {
  /** With its article, for messages. */
  readonly noun: string;
  recognises(head: Uint8Array): boolean;
  /** Only those that may hold device code. */
  members(file: Fields, budget: Budget): Iterable<Member>;
}

/** A file that is in good order, but has nothing for Splitscope. Beside other files it is skipped. */
export class NoDeviceCode extends InputError {}

/** `magic` has one character for each byte. */
export function startsWith(bytes: Uint8Array, magic: string): boolean {
  for (let index = 0; index < magic.length; index++) if (bytes[index] !== magic.charCodeAt(index)) return false;
  return true;
}

const decoder = new TextDecoder();

/**
 * A window on a file. It reads the little-endian fields of a container as they are asked for, and refuses the file if
 * one lies outside of it.
 */
export class Fields implements ByteSource {
  constructor(
    readonly path: string,
    private readonly noun: string,
    private readonly source: ByteSource,
    private readonly start = 0,
    readonly length = source.length,
  ) {}

  get head(): Uint8Array {
    return headOf(this);
  }

  /** Reads all of it, so it is not for host code. */
  get bytes(): Uint8Array {
    return wholeOf(this);
  }

  damaged(fault: string): InputError {
    return new InputError(`${this.path} is ${this.noun} that is cut short or damaged: ${fault}.`, {
      hint: "Build it again, or copy it again as a binary file.",
    });
  }

  private checkRange(start: number, end: number): void {
    if (!(start >= 0 && start <= end && end <= this.length))
      throw this.damaged(`it has ${this.length} bytes, and refers to byte ${end}`);
  }

  subarray(start: number, end: number): Uint8Array {
    this.checkRange(start, end);
    if (end - start > LIMITS.deviceBytes) throw new LimitError(this.path, "deviceBytes");
    return this.source.subarray(this.start + start, this.start + end);
  }

  slice(offset: number, length: number): Uint8Array {
    return this.subarray(offset, offset + length);
  }

  /** Reads nothing. */
  part(offset: number, length = this.length - offset): Fields {
    this.checkRange(offset, offset + length);
    return new Fields(this.path, this.noun, this.source, this.start + offset, length);
  }

  /** The same bytes in memory, for a table that is read all over. */
  loaded(): Fields {
    return new Fields(this.path, this.noun, this.bytes);
  }

  /** For so many reads at scattered places: loaded, unless that takes more bytes than a block for each. */
  forReads(count: number): Fields {
    return this.length <= Math.min(count * BLOCK_BYTES, LIMITS.deviceBytes) ? this.loaded() : this;
  }

  /** Exact up to 2^53, and beyond any file's length after that. */
  uint(offset: number, length: number): number {
    return this.slice(offset, length).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  text(offset: number, length: number): string {
    return decoder.decode(this.slice(offset, length));
  }

  /** The start of a string that ends in a zero byte. Names that matter are short. */
  name(offset: number, maxLength = 256): string {
    const bytes = this.slice(offset, Math.max(0, Math.min(maxLength, this.length - offset)));
    const end = bytes.indexOf(0);
    return decoder.decode(end < 0 ? bytes : bytes.subarray(0, end));
  }
}
