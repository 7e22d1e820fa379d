import { decodeName } from "../../module/name-bytes.ts";
import type { Fields } from "./container.ts";
import type { Section, SectionTable } from "./sections.ts";

/** What one linked object holds lies together, so a few pages serve all reads, even of a file inside a zip. */
export const PAGE_BYTES = 2 ** 22;

/** A program as the loader would lay it out. Only the pages that are asked for are read. */
export class Memory {
  private readonly sections: { readonly section: Section; readonly pages: Map<number, Fields> }[];
  private relocated?: ReadonlyMap<number, number>;

  constructor(
    private readonly file: Fields,
    private readonly table: SectionTable,
  ) {
    this.sections = table.sections
      .filter(({ address }) => address > 0)
      .map((section) => ({ section, pages: new Map() }));
  }

  /** The page that holds an address, from that address on, and all that follows in its section. */
  private from(address: number): { page: Fields; rest: Fields } {
    const home = this.sections.find(({ section }) => hasAddress(section, address));
    if (!home) throw this.file.damaged(`the list of its images refers to address ${address}, where nothing is`);
    const content = home.section.content();
    const offset = address - home.section.address;
    const start = offset - (offset % PAGE_BYTES);
    if (!home.pages.has(start))
      home.pages.set(start, content.part(start, Math.min(PAGE_BYTES, content.length - start)).loaded());
    return { page: home.pages.get(start)!.part(offset - start), rest: content.part(offset) };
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

export function hasAddress(section: Section, address: number): boolean {
  return section.address <= address && address < section.address + section.size;
}
