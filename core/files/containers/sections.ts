import { type Fields, startsWith } from "./container.ts";

export interface Section {
  readonly name: string;
  /** Where it is loaded, or 0. In an ELF object file, its offset stands in for that. */
  readonly address: number;
  readonly size: number;
  /** Asked for only where the name matters, since other sections may have no bytes in the file. */
  readonly content: () => Fields;
}

export interface SectionTable {
  /** An executable or a shared library, as opposed to an object file. */
  readonly isProgram: boolean;
  /** It is machine code for a GPU. */
  readonly isForGpu?: boolean;
  /** Those that hold machine code may be left out. */
  readonly sections: readonly Section[];
  /** The pointers that the file leaves to be filled in, by their addresses. */
  relocations(): Map<number, number>;
}

const ELF = {
  headerBytes: 64,
  relocatable: 1,
  rela: 4,
  noBits: 8,
  group: 17,
  codeOrGroupFlags: 0x204,
  escape: 0xffff,
  gpuMachines: [190, 205, 224],
};
/** Of x86-64 and of ARM64. A relocation and a symbol take 24 bytes each. */
const RELOCATION = { bytes: 24, relative: [8, 1027], absolute: [1, 257] };

export function isElf(bytes: Uint8Array): boolean {
  return startsWith(bytes, "\x7fELF");
}

export function elfSections(file: Fields): SectionTable {
  const kind = {
    isProgram: file.uint(16, 2) !== ELF.relocatable,
    isForGpu: ELF.gpuMachines.includes(file.uint(18, 2)),
  };
  // Offloading compilers have only 64-bit, little-endian hosts.
  const start = startsWith(file.head, "\x7fELF\x02\x01") ? file.uint(0x28, 8) : 0;
  if (start === 0) return { ...kind, sections: [], relocations: () => new Map() };
  // From 65,280 sections on, which templates do reach, these two numbers move into the first section's header.
  const count = file.uint(0x3c, 2) || file.uint(start + 32, 8);
  const namesIndex = file.uint(0x3e, 2) === ELF.escape ? file.uint(start + 40, 4) : file.uint(0x3e, 2);
  const headers = file.part(start, count * ELF.headerBytes).loaded();
  const contentOf = (header: number): Fields =>
    headers.uint(header + 4, 4) === ELF.noBits
      ? file.part(0, 0)
      : file.part(headers.uint(header + 24, 8), headers.uint(header + 32, 8));
  const indices = dataSectionsIn(headers.bytes);
  const names = contentOf(namesIndex * ELF.headerBytes).forReads(indices.length);
  const addressOf = (index: number): number =>
    index < count ? headers.uint(index * ELF.headerBytes + (kind.isProgram ? 16 : 24), 8) : 0;
  const sections = indices.map((index) => ({
    name: names.name(headers.uint(index * ELF.headerBytes, 4)),
    address: addressOf(index),
    size: headers.uint(index * ELF.headerBytes + 32, 8),
    content: () => contentOf(index * ELF.headerBytes),
  }));

  /** A program's pointers to itself are relative to where it is loaded. An object file's go through its symbols. */
  function relocations(): Map<number, number> {
    const pointers = new Map<number, number>();
    const types = kind.isProgram ? RELOCATION.relative : RELOCATION.absolute;
    for (let header = 0; header < headers.length; header += ELF.headerBytes) {
      if (headers.uint(header + 4, 4) !== ELF.rela) continue;
      const rows = contentOf(header).loaded();
      const symbols = kind.isProgram ? undefined : contentOf(headers.uint(header + 40, 4) * ELF.headerBytes);
      const base = symbols ? addressOf(headers.uint(header + 44, 4)) : 0;
      for (let row = 0; row < rows.length; row += RELOCATION.bytes) {
        if (!types.includes(rows.uint(row + 8, 4))) continue;
        const symbol = symbols?.part(rows.uint(row + 12, 4) * RELOCATION.bytes);
        const origin = symbol ? addressOf(symbol.uint(6, 2)) + symbol.uint(8, 8) : 0;
        pointers.set(base + rows.uint(row, 8), origin + rows.uint(row + 16, 8));
      }
    }
    return pointers;
  }
  return { ...kind, sections, relocations };
}

/** A host object has thousands of sections for its functions. Their types and flags tell them, without their names. */
function dataSectionsIn({ buffer, byteOffset, length }: Uint8Array): number[] {
  const view = new DataView(buffer, byteOffset, length);
  const { headerBytes, rela, group, codeOrGroupFlags } = ELF;
  const indices: number[] = [];
  for (let header = 0; header < length; header += headerBytes) {
    const type = view.getUint32(header + 4, true);
    if (type !== rela && type !== group && (view.getUint32(header + 8, true) & codeOrGroupFlags) === 0)
      indices.push(header / headerBytes);
  }
  return indices;
}

const COFF = { sectionBytes: 40, headerBytes: 20, symbolBytes: 18 };
/** What `/bigobj` writes. */
const BIG_COFF = { magic: "\0\0\xff\xff\x02\0", headerBytes: 56, symbolBytes: 20 };
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** Object files for x86-64 and ARM64, and Windows programs. */
export function isCoff(bytes: Uint8Array): boolean {
  return ["\x64\x86", "\x64\xaa", BIG_COFF.magic, "MZ\x90", "MZx\0"].some((magic) => startsWith(bytes, magic));
}

export function coffSections(file: Fields): SectionTable {
  const isProgram = startsWith(file.head, "MZ");
  const start = isProgram ? file.uint(0x3c, 4) + 4 : 0;
  const [count, tableStart, namesStart] = startsWith(file.head, BIG_COFF.magic)
    ? [file.uint(44, 4), BIG_COFF.headerBytes, file.uint(48, 4) + file.uint(52, 4) * BIG_COFF.symbolBytes]
    : [
        file.uint(start + 2, 2),
        start + COFF.headerBytes + file.uint(start + 16, 2),
        file.uint(start + 8, 4) + file.uint(start + 12, 4) * COFF.symbolBytes,
      ];
  const headers = file.part(tableStart, count * COFF.sectionBytes).loaded();
  const imageBase = isProgram ? file.uint(start + COFF.headerBytes + 24, 8) : 0;
  const titles = Array.from({ length: count }, (_, index) => headers.name(index * COFF.sectionBytes, 8));
  const longCount = titles.filter((title) => title.startsWith("/")).length;
  const names = file.part(longCount > 0 ? namesStart : file.length).forReads(longCount);
  const sections = titles.map((title, index) => {
    const header = headers.part(index * COFF.sectionBytes, COFF.sectionBytes);
    return {
      name: title.startsWith("/") ? names.name(longNameOffset(title)) : title,
      address: imageBase + header.uint(12, 4),
      // A program pads its sections in the file.
      size: header.uint(isProgram ? 8 : 16, 4),
      content: () => file.part(header.uint(20, 4), header.uint(16, 4)),
    };
  });
  return { isProgram, sections, relocations: () => new Map() };
}

/** `/123` is decimal, and `//AAAAB7` is base 64. */
function longNameOffset(title: string): number {
  if (!title.startsWith("//")) return Number(title.slice(1));
  return Array.from(title.slice(2)).reduce((offset, digit) => offset * 64 + BASE64.indexOf(digit), 0);
}
