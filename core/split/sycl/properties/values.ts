// The values of properties, from metadata and attributes.

import { type Metadata, type MetadataInteger, unsigned } from "../../../module/metadata.ts";
import { encodeName } from "../../../module/name-bytes.ts";
import type { PropertyValue } from "../../split.ts";
import { integers } from "../keys.ts";

const bytesOf = (bytes: Uint8Array): PropertyValue => ({ bits: bytes.length * 8, bytes });

export const text = (value: string): PropertyValue => bytesOf(encodeName(value));

export const u32 = (item: MetadataInteger): number => Number(unsigned(item) & 0xffffffffn);

export const u32s = (values: readonly number[]): PropertyValue =>
  bytesOf(new Uint8Array(new Uint32Array(values).buffer));

export const u64s = (items: MetadataInteger[]): PropertyValue =>
  bytesOf(new Uint8Array(BigUint64Array.from(items, unsigned).buffer));

export const firstNumber = (items?: readonly Metadata[]): number | undefined => items && integers(items).map(u32)[0];

export const decimal = (value?: string): number | undefined =>
  value && /^\d+$/.test(value) ? Number(value) >>> 0 : undefined;
