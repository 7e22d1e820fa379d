import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rawName } from "../canonical.ts";
import { llvm, outputOf } from "../real-tools.ts";
import { type Oracle, runLlvmSplit } from "./oracle.ts";

const KERNEL = /^define [^@]*\b(?:spir|ptx|amdgpu)_kernel [^@]*@("[^"]*"|[\w.$-]+)\(.*/gm;
const END_OF_ATTRIBUTES =
  /\)(?: \w*unnamed_addr| addrspace\(\d+\))*(?: (#\d+)|(?= (?:[{!]|comdat|section|personality)))/;

/** The binary table: a count, each name's offset and length, then the names. */
function symbolTable(names: readonly string[]): string {
  const head = Buffer.alloc(4 + 8 * names.length);
  head.writeUInt32LE(names.length);
  let offset = head.length;
  names.forEach((name, index) => {
    head.writeUInt32LE(offset, 4 + 8 * index);
    head.writeUInt32LE(name.length, 8 + 8 * index);
    offset += name.length + 1;
  });
  return head.toString("latin1") + names.map((name) => `${name}\0`).join("");
}

/** Gives each kernel its source as the attribute that llvm-split reads. The prefix keeps the key from being empty. */
function withModuleIds(text: string): string {
  const groups = new Map(Array.from(text.matchAll(/^attributes (#\d+) = (.*)/gm), ([, id, group]) => [id, group]));
  const marked = text.replace(KERNEL, (header) =>
    header.replace(END_OF_ATTRIBUTES, (end, group?: string) => {
      const source = /"sycl-module-id"="([^"]*)"/.exec(groups.get(group ?? "") ?? "")?.[1] ?? "";
      return `${end} "module-id"="=${source}"`;
    }),
  );
  return marked.replace(/^attributes .*/gm, (line) => line.replace(/"module-id"(="[^"]*")?/, '"own-module-id"'));
}

/** No released clang-sycl-linker splits, so this links and then calls the same library through llvm-split. */
export const syclLinker: Oracle = {
  ask(flags, input, folder) {
    const text = outputOf(llvm("llvm-link"), ["-S", input]);
    const kernels = Array.from(text.matchAll(KERNEL), ([, name]) => rawName(name));
    const linked = join(folder, "linked.ll");
    const isWhole = /none|link_unit/.test(flags) || kernels.length === 0;
    writeFileSync(linked, isWhole ? text : withModuleIds(text), "latin1");
    if (isWhole) return { outcome: "split", messages: "", images: [{ name: "x_0", code: linked }] };
    if (kernels.includes("")) return undefined;
    return runLlvmSplit(`--split-by-category=${flags.includes("kernel") ? "kernel" : "module-id"}`, linked, folder);
  },

  passes: "globaldce",

  reduce(entities) {
    const withoutKey = (line: string): string =>
      line.replace(/ "(own-)?module-id"(="[^"]*")?/g, "").replace(" { }", "");
    return new Map([...entities].map(([name, lines]) => [name, lines.map(withoutKey)]));
  },

  check({ code }, disassembly) {
    const symbols = readFileSync(code.replace(/\w+$/, "symtab"), "latin1");
    const expected = symbolTable(Array.from(disassembly.matchAll(KERNEL), ([, name]) => rawName(name)));
    return symbols === expected
      ? undefined
      : `has the symbol table ${JSON.stringify(symbols)}, not ${JSON.stringify(expected)}`;
  },
};
