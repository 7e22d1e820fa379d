import { type Fields, startsWith } from "./container.ts";

export interface Section {
  readonly name: string;
  /** Asked for only where the name matters, since other sections may have no bytes in the file. */
  content(): Fields;
}

export interface SectionTable {
  /** An executable or a shared library, as opposed to an object file. */
  readonly isProgram: boolean;
  /** It is machine code for a GPU. */
  readonly isForGpu?: boolean;
  readonly sections: readonly Section[];
}

const ELF = { headerBytes: 64, relocatable: 1, noBits: 8, escape: 0xffff, gpuMachines: [190, 205, 224] };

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
  if (start === 0) return { ...kind, sections: [] };
  // From 65,280 sections on, which templates do reach, these two numbers move into the first section's header.
  const count = file.uint(0x3c, 2) || file.uint(start + 32, 8);
  const namesIndex = file.uint(0x3e, 2) === ELF.escape ? file.uint(start + 40, 4) : file.uint(0x3e, 2);
  const headers = file.part(start, count * ELF.headerBytes).loaded();
  const contentOf = (header: number): Fields =>
    headers.uint(header + 4, 4) === ELF.noBits
      ? file.part(0, 0)
      : file.part(headers.uint(header + 24, 8), headers.uint(header + 32, 8));
  const names = contentOf(namesIndex * ELF.headerBytes);
  const sections = Array.from({ length: count }, (_, index) => ({
    name: names.name(headers.uint(index * ELF.headerBytes, 4)),
    content: () => contentOf(index * ELF.headerBytes),
  }));
  return { ...kind, sections };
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
  const [count, tableStart, names] = startsWith(file.head, BIG_COFF.magic)
    ? [file.uint(44, 4), BIG_COFF.headerBytes, file.uint(48, 4) + file.uint(52, 4) * BIG_COFF.symbolBytes]
    : [
        file.uint(start + 2, 2),
        start + COFF.headerBytes + file.uint(start + 16, 2),
        file.uint(start + 8, 4) + file.uint(start + 12, 4) * COFF.symbolBytes,
      ];
  const headers = file.part(tableStart, count * COFF.sectionBytes);
  const sections = Array.from({ length: count }, (_, index) => {
    const header = headers.part(index * COFF.sectionBytes, COFF.sectionBytes);
    const title = header.name(0, 8);
    return {
      name: title.startsWith("/") ? file.name(names + longNameOffset(title)) : title,
      content: () => file.part(header.uint(20, 4), header.uint(16, 4)),
    };
  });
  return { isProgram, sections };
}

/** `/123` is decimal, and `//AAAAB7` is base 64. */
function longNameOffset(title: string): number {
  if (!title.startsWith("//")) return Number(title.slice(1));
  return Array.from(title.slice(2)).reduce((offset, digit) => offset * 64 + BASE64.indexOf(digit), 0);
}
