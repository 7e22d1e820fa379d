import { expect, test } from "vitest";
import { describeProperty } from "./describe-property.ts";
import { readProperties } from "./properties.ts";

const u32s = (...values) => ({ bits: 32 * values.length, bytes: new Uint8Array(Uint32Array.from(values).buffer) });
const describe = (set, key, value) => describeProperty(`SYCL/${set}`, key, value, (aspect) => `aspect ${aspect}`);

test("decodes a line that sycl-post-link wrote for fp64", () => {
  const [{ values }] = readProperties("x.prop", "[SYCL/device requirements]\naspects=2|gAAAAAAAAAgBAAAA\n");
  expect(describe("device requirements", "aspects", values.get("aspects"))).toBe("aspect 6");
});

test.each([
  ["misc properties", "optLevel", 2, "2"],
  ["device requirements", "aspects", u32s(), "none"],
  ["device requirements", "reqd_work_group_size_uint64_t", u32s(8, 0, 4, 0), "8 × 4"],
  ["program metadata", "k@reqd_work_group_size", u32s(8, 4), "8 × 4"],
  ["kernel param opt", "k", { bits: 10, bytes: Uint8Array.of(0b101, 0b10) }, "7 of 10 kept; removed: 0, 2, 9"],
  ["device globals", "uid", u32s(16, 1), "16 bytes, image scope"],
  ["specialization constants", "uid", u32s(0, 0, 4, 1, 4, 8), "id 0: 4 bytes at 0; id 1: 8 bytes at 4"],
  ["virtual functions", "virtual-functions-set", { bits: 16, bytes: Uint8Array.of(104, 105) }, "hi"],
  ["unknown", "key", u32s(258), "02 01 00 00"],
])("%s: %s", (set, key, value, text) => expect(describe(set, key, value)).toBe(text));
