// The descriptors by which a program hands its images to the SYCL runtime: `sycl_device_binary_struct`. Both drivers
// write them, and they survive `strip`, but no symbol or section says where they are.

import { remembered } from "../../module/cached.ts";
import { decodeName } from "../../module/name-bytes.ts";
import { sumOf } from "../../module/sum.ts";
import type { PropertySet, PropertyValue } from "../../split/split.ts";
import type { Budget } from "../inputs/limits.ts";
import { targetNamed } from "../inputs/targets.ts";
import { writeProperties } from "../side-files/properties.ts";
import type { Fields, Member } from "./container.ts";
import type { Section, SectionTable } from "./sections.ts";

/** Where constants with pointers go, the small sections first. */
const DATA_SECTIONS = [".data.rel.ro", ".rodata", ".rdata", ".lrodata", ".data", ".ldata"];
/** Offsets in a descriptor. Before version 3, two pointers to a manifest stand before those to the image. */
const [TARGET, IMAGE_OFFSETS, DESCRIPTOR_BYTES] = [8, [32, 48], 80];
/** From the pointers to the image. */
const [ENTRIES, PROPERTY_SETS] = [16, 32];
const IMAGE_ALIGNMENT = 16;
const NUMBER_PROPERTY = 1;

/** By the section that holds them, in the order of their descriptors. Sections that no descriptor names are left out. */
export function describedImages(
  file: Fields,
  table: SectionTable,
  deviceSections: readonly Section[],
  budget: Budget,
): Map<Section, Member[]> {
  const images = new Map<Section, Member[]>();
  if (deviceSections.length === 0) return images;
  const memory = new Memory(file, table, budget);
  let undescribedBytes = sumOf(deviceSections, ({ size }) => size);
  const dataSections = DATA_SECTIONS.flatMap((title) => table.sections.filter(({ name }) => name === title));
  for (const descriptor of likelyDescriptors(dataSections)) {
    for (const pointers of IMAGE_OFFSETS.map((offset) => descriptor + offset)) {
      const start = memory.pointer(pointers);
      const section = deviceSections.find((it) => hasAddress(it, start));
      if (!section) continue;
      const bytes = section.content().part(start - section.address, memory.pointer(pointers + 8) - start);
      const sets = propertySetsAt(memory, pointers + PROPERTY_SETS);
      const symbols = entriesAt(memory, pointers + ENTRIES);
      if (!images.has(section)) images.set(section, []);
      images.get(section)!.push({
        bytes,
        target: targetOfImage(memory.string(descriptor + TARGET), sets),
        shipped: {
          storedSize: bytes.length,
          properties: writeProperties(sets),
          ...(symbols.length > 0 && { symbols }),
        },
      });
      undescribedBytes -= Math.ceil(bytes.length / IMAGE_ALIGNMENT) * IMAGE_ALIGNMENT;
      break;
    }
    if (undescribedBytes <= 0) break;
  }
  return images;
}

/** The addresses of words that read as a descriptor's first: a version, SYCL's offload kind, a format and padding. */
function* likelyDescriptors(sections: readonly Section[]): Generator<number> {
  for (const { address, content } of sections) {
    const data = content();
    for (let start = -address & 7; start + DESCRIPTOR_BYTES <= data.length; start += PAGE_BYTES) {
      const page = data.slice(start, Math.min(PAGE_BYTES, data.length - DESCRIPTOR_BYTES + 8 - start));
      for (const offset of firstWordsIn(page)) yield address + start + offset;
    }
  }
}

function firstWordsIn({ buffer, byteOffset, length }: Uint8Array): number[] {
  const view = new DataView(buffer, byteOffset, length);
  const offsets: number[] = [];
  for (let offset = 0; offset + 8 <= length; offset += 8) {
    const kind = view.getUint8(offset + 2);
    if (kind !== 4 && kind !== 8) continue;
    const version = view.getUint16(offset, true);
    if (version >= 1 && version <= 3 && view.getUint32(offset + 4, true) === 0) offsets.push(offset);
  }
  return offsets;
}

/** An image that was compiled for one device names it in its properties. */
export function targetOfImage(triple: string, sets: readonly PropertySet[], processor?: string): string {
  const named = sets.find(({ name }) => name === "SYCL/device requirements")?.values.get("compile_target");
  const device = typeof named === "object" ? /_gpu_(\w+)/.exec(new TextDecoder().decode(named.bytes))?.[1] : undefined;
  return targetNamed(triple, device ?? processor);
}

/** The names that the symbol file listed. An entry has 32 bytes and ends in zeros, or since LLVM 20 has 56. */
function entriesAt(memory: Memory, pointers: number): string[] {
  const [first] = memory.elements(pointers, 1);
  const [entryBytes, nameOffset] = first !== undefined && memory.pointer(first + 24) !== 0 ? [56, 24] : [32, 8];
  return Array.from(memory.elements(pointers, entryBytes), (entry) => {
    const name = memory.string(entry + nameOffset);
    memory.spend(entryBytes + name.length);
    return name;
  });
}

/** A set is a name and a list. A property is a name, a pointer, a type and a size, which for a number is the value. */
function propertySetsAt(memory: Memory, pointers: number): PropertySet[] {
  function propertyAt(address: number): [string, PropertyValue] {
    const [key, fields] = [memory.string(address), memory.at(address, 32)];
    memory.spend(fields.length + key.length);
    if (fields.uint(16, 4) === NUMBER_PROPERTY) return [key, fields.uint(24, 4)];
    const value = memory.at(memory.pointer(address + 8), fields.uint(24, 8));
    memory.spend(value.length);
    return [key, { bits: value.uint(0, 8), bytes: value.part(8).bytes }];
  }
  return Array.from(memory.elements(pointers, 24), (set) => ({
    name: memory.string(set),
    values: new Map(Array.from(memory.elements(set + 8, 32), propertyAt)),
  }));
}

/** What one linked object holds lies together, so a few pages serve all reads, even of a file inside a zip. */
const PAGE_BYTES = 2 ** 22;

/** A program as the loader would lay it out. Only the pages that are asked for are read. */
class Memory {
  private readonly pagesOf = remembered<Section, Map<number, Fields>>(() => new Map());
  private relocated?: ReadonlyMap<number, number>;

  constructor(
    private readonly file: Fields,
    private readonly table: SectionTable,
    private readonly budget: Budget,
  ) {}

  /** For what is read of a list, since damaged lists may overlap without end. */
  spend(bytes: number): void {
    this.budget.spend(this.file.path, "unpackedBytes", bytes);
  }

  /** The page that holds an address, from that address on, and all that follows in its section. */
  private from(address: number): { page: Fields; rest: Fields } {
    const section = this.table.sections.find((it) => it.address > 0 && hasAddress(it, address));
    if (!section) throw this.file.damaged(`the list of its images refers to address ${address}, where nothing is`);
    const [content, pages, offset] = [section.content(), this.pagesOf(section), address - section.address];
    const start = offset - (offset % PAGE_BYTES);
    if (!pages.has(start)) pages.set(start, content.part(start, Math.min(PAGE_BYTES, content.length - start)).loaded());
    return { page: pages.get(start)!.part(offset - start), rest: content.part(offset) };
  }

  at(address: number, length: number): Fields {
    const { page, rest } = this.from(address);
    return (length <= page.length ? page : rest).part(0, length);
  }

  /** Some linkers leave a pointer zero in the file, for the loader to fill in. */
  pointer(address: number): number {
    return this.at(address, 8).uint(0, 8) || ((this.relocated ??= this.table.relocations()).get(address) ?? 0);
  }

  /** The string that the pointer at an address leads to. */
  string(address: number): string {
    const { page, rest } = this.from(this.pointer(address));
    const bytes = page.bytes.includes(0) ? page.bytes : rest.slice(0, Math.min(rest.length, 2 * PAGE_BYTES));
    return decodeName(bytes.subarray(0, Math.max(0, bytes.indexOf(0))));
  }

  /** The addresses of an array's elements, from the pair of pointers to its start and end. */
  *elements(address: number, elementBytes: number): Generator<number> {
    const end = this.pointer(address + 8);
    for (let element = this.pointer(address); element < end; element += elementBytes) yield element;
  }
}

function hasAddress(section: Section, address: number): boolean {
  return section.address <= address && address < section.address + section.size;
}
