import { InputError } from "../../module/input-error.ts";
import type { Budget } from "../inputs/limits.ts";

export interface Member {
  readonly bytes: Uint8Array;
  /** In a zip or an archive. */
  readonly name?: string;
  /** See `targetNamed`. */
  readonly target?: string;
}

export interface Container {
  /** With its article, for messages. */
  readonly noun: string;
  recognises(bytes: Uint8Array): boolean;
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

/** Reads the little-endian fields of a container, and refuses the file if one lies outside of it. */
export class Fields {
  constructor(
    readonly path: string,
    private readonly noun: string,
    readonly bytes: Uint8Array,
  ) {}

  damaged(fault: string): InputError {
    return new InputError(`${this.path} is ${this.noun} that is cut short or damaged: ${fault}.`, {
      hint: "Build it again, or copy it again as a binary file.",
    });
  }

  /** Runs a decompressor, whose faults are those of the file. */
  unpack<Result>(decompress: () => Result): Result {
    try {
      return decompress();
    } catch (error) {
      throw error instanceof InputError ? error : this.damaged("its compressed data does not unpack");
    }
  }

  slice(offset: number, length: number): Uint8Array {
    const end = offset + length;
    if (offset >= 0 && length >= 0 && end <= this.bytes.length) return this.bytes.subarray(offset, end);
    throw this.damaged(`it has ${this.bytes.length} bytes, and refers to byte ${end}`);
  }

  part(offset: number, length = this.bytes.length - offset): Fields {
    return new Fields(this.path, this.noun, this.slice(offset, length));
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
    const bytes = this.slice(offset, Math.max(0, Math.min(maxLength, this.bytes.length - offset)));
    const end = bytes.indexOf(0);
    return decoder.decode(end < 0 ? bytes : bytes.subarray(0, end));
  }
}
