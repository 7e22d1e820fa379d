import type { Metadata } from "../../module/metadata.ts";
import { decodeName } from "../../module/name-bytes.ts";
import type { Bitcode, Body } from "../bitcode.ts";
import { ConstantCode, MetadataCode, TypeCode } from "../codes.ts";
import { Space } from "../schema.ts";
import type { RecordId } from "../stream/records.ts";

/** Reads strings, integers, symbols and tuples of these, each once. */
export class PlainMetadata {
  /** By `metadataIndex`. A tuple that is being read is there as null, which ends cycles. */
  private readonly known = new Map<number, Metadata>();
  private readonly origins = new Map<Metadata, number>();

  constructor(private readonly bitcode: Bitcode) {}

  /** The id of the module-level tuple that this was read from, which may hold more than reads as plain. */
  originOf(tuple: Metadata): number | undefined {
    return this.origins.get(tuple);
  }

  read(root: number, body?: Body): Metadata {
    const { bitcode, known } = this;
    const { records } = bitcode;
    const read = (id: number): Metadata | undefined => known.get(bitcode.metadataIndex(id, body));
    const found = read(root);
    if (found !== undefined) return found;
    // The complement of an id stands for a tuple whose items have been read.
    const pending = [root];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const id = next < 0 ? ~next : next;
      const index = bitcode.metadataIndex(id, body);
      const record = bitcode.metadataRecord(id, body);
      if (next < 0) {
        const tuple = records.operandList(record).map((item) => (item === 0 ? null : (read(item - 1) ?? null)));
        known.set(index, tuple);
        if (id < bitcode.counts[Space.Metadata]) this.origins.set(tuple, id);
      } else if (!known.has(index)) {
        const code = bitcode.metadataCode(id, body);
        if (code === MetadataCode.Strings) known.set(index, decodeName(bitcode.stringBytes(record)));
        else known.set(index, code === MetadataCode.Value ? this.value(record, body) : null);
        if (code !== MetadataCode.Tuple && code !== MetadataCode.DistinctTuple) continue;
        pending.push(~id);
        for (const item of records.operandList(record)) if (item !== 0) pending.push(item - 1);
      }
    }
    return read(root) ?? null;
  }

  private value(record: RecordId, body?: Body): Metadata {
    const { bitcode } = this;
    const { records } = bitcode;
    const type = records.operand(record, 0);
    const value = records.operand(record, 1);
    if (value < bitcode.symbolCount) return { symbol: value };
    const constant = bitcode.valueRecord(value, body);
    if (constant < 0 || bitcode.typeCode(type) !== TypeCode.Integer) return null;
    const width = records.operand(bitcode.typeRecord(type), 0);
    const code: ConstantCode = records.code(constant);
    if (code === ConstantCode.Null) return { width, value: 0 };
    if (code !== ConstantCode.Integer && code !== ConstantCode.WideInteger) return null;
    // The sign is in bit 0, and minus zero stands for the least 64-bit number.
    const low = records.operand(constant, 0);
    const magnitude = records.upperHalf(constant, 0) * 2 ** 31 + (low >>> 1);
    return { width, value: low & 1 ? -(magnitude || 2 ** 63) : magnitude };
  }
}
