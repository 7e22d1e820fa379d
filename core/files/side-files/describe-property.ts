import type { PropertyValue } from "../../split/split.ts";

/** The values that are text, by key; every value of `SYCL/registered kernels` is too. */
const TEXT_KEYS = /^(joint_matrix(_mad)?|sanUsed|(uses-)?virtual-functions-set)$|@global_id_mapping$/;

function numbersIn(bytes: Uint8Array, width: 4 | 8): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const at = (offset: number): number =>
    width === 4 ? view.getUint32(offset, true) : Number(view.getBigUint64(offset, true));
  return Array.from({ length: Math.floor(bytes.length / width) }, (_, index) => at(index * width));
}

export function hexOf(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
}

/** A value of a `.prop` file in words. The file does not say what its bytes mean; the set and the key do. */
export function describeProperty(
  set: string,
  key: string,
  value: PropertyValue,
  aspectName: (aspect: number) => string,
): string {
  if (typeof value === "number") return String(value);
  const { bits } = value;
  const bytes = value.bytes.subarray(0, Math.ceil(bits / 8));
  const numbers = numbersIn(bytes, key.endsWith("uint64_t") ? 8 : 4);
  if (set === "SYCL/kernel param opt") {
    const removed = [...Array(bits).keys()].filter((bit) => (bytes[bit >> 3] >> (bit & 7)) & 1);
    return `${bits - removed.length} of ${bits} kept${removed.length > 0 ? `; removed: ${removed.join(", ")}` : ""}`;
  }
  if (bits === 0) return "none";
  if (set === "SYCL/registered kernels" || TEXT_KEYS.test(key)) return new TextDecoder().decode(bytes);
  if (set === "SYCL/device globals")
    return `${numbers[0]} bytes, ${numbers[1] ? "image scope" : "shared by all images"}`;
  if (set === "SYCL/host pipes") return `${numbers[0]} bytes`;
  if (set === "SYCL/specialization constants") {
    const triples = Array.from({ length: numbers.length / 3 }, (_, index) => numbers.slice(3 * index, 3 * index + 3));
    return triples.map(([id, offset, size]) => `id ${id}: ${size} bytes at ${offset}`).join("; ");
  }
  if (key === "aspects" || key === "fixed_target") return numbers.map(aspectName).join(", ");
  return key.includes("work_group_size") ? numbers.join(" × ") : hexOf(bytes);
}
