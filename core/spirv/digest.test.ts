import fc from "fast-check";
import { fingerprintOf } from "../module/fingerprint/fingerprint.ts";
import { testFingerprints } from "../module/fingerprint/testing.ts";
import { symbolNamed } from "../module/symbols.ts";
import { readSpirv } from "./format.ts";

const COUNT = 3;
const BOUNDS = { operator: 3, source: 2, constant: 4, width: 2, alignment: 2, semantics: 2, callee: COUNT, outside: 2 };
const PLAIN = { prefix: "f", order: [0, 1, 2], stride: 1, hasDebugInfo: false };
const style = fc.record({
  prefix: fc.constantFrom("f", "other.", "_Z1g"),
  order: fc.shuffledSubarray(PLAIN.order, { minLength: COUNT }),
  stride: fc.integer({ min: 1, max: 1008 }),
  hasDebugInfo: fc.boolean(),
});

const stringOf = (text) => [
  ...new Uint32Array(new TextEncoder().encode(text.padEnd((text.length | 3) + 1, "\0")).buffer),
];

/** Opcodes and operands are those of the SPIR-V specification. An operand that is text stands for an id. */
function fingerprints(functions, { prefix, order, stride, hasDebugInfo }) {
  const ids = new Map();
  // 1009 is prime, so each stride gives the ids in another order.
  const idOf = (name) => ids.get(name) ?? ids.set(name, ((ids.size + 1) * stride) % 1009).get(name);
  const words = [0x07230203, 0x10000, 0, 1009, 0];
  const op = (opcode, ...operands) =>
    words.push(
      ((operands.length + 1) << 16) | opcode,
      ...operands.map((it) => (typeof it === "string" ? idOf(it) : it)),
    );

  op(11, "debug", ...stringOf("OpenCL.DebugInfo.100"));
  op(14, 2, 2);
  if (hasDebugInfo) op(7, "file", ...stringOf("a.cpp"));
  for (const index of order) op(5, `f${index}`, ...stringOf(prefix + index));
  for (const index of [0, 1]) op(71, `outside${index}`, 41, ...stringOf(`outside${index}`), 1);
  op(21, "i0", 32, 0);
  op(21, "i1", 64, 0);
  op(32, "pointer", 5, "i0");
  op(33, "signature", "i0", "i0", "pointer");
  for (const value of [0, 1, 2, 3, 4, 16]) op(43, "i0", `c${value}`, value);
  const open = (name) => {
    op(54, "i0", name, 0, "signature");
    op(55, "i0", `${name}x`);
    op(55, "pointer", `${name}p`);
  };
  for (const index of [0, 1]) {
    open(`outside${index}`);
    op(56);
  }
  for (const index of order) {
    const name = `f${index}`;
    let count = 0;
    const add = (opcode, type, ...operands) => {
      if (hasDebugInfo) op(8, "file", count, 1);
      op(opcode, type, `${name}v${++count}`, ...operands);
      return `${name}v${count}`;
    };
    open(name);
    op(248, `${name}entry`);
    let last = add(128, "i0", `${name}x`, "c1");
    for (const it of functions[index]) {
      const sum = add([128, 132, 198][it.operator], "i0", it.source ? `${name}x` : last, `c${it.constant}`);
      add(61, "i0", `${name}p`, 2, 4 << it.alignment);
      add(113, `i${it.width}`, sum);
      add(227, "i0", `${name}p`, "c1", it.semantics ? "c16" : "c2");
      add(57, "i0", `outside${it.outside}`, sum, `${name}p`);
      last = add(57, "i0", `f${it.callee}`, sum, `${name}p`);
    }
    // Each function also calls the next, so the first reaches all. Each returns its number, so no two are equal.
    if (index + 1 < COUNT) add(57, "i0", `f${index + 1}`, last, `${name}p`);
    op(254, `c${index}`);
    op(56);
  }
  const module = readSpirv("image", new Uint8Array(Uint32Array.from(words).buffer));
  return PLAIN.order.map((index) => fingerprintOf(module, symbolNamed(module, prefix + index)));
}

testFingerprints({ functionCount: COUNT, bounds: BOUNDS, plain: PLAIN, styles: style, fingerprints });
