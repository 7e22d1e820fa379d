// What build-from-images.sh runs: finish.cjs REAL_TOOL LIBRARY_FOLDER TABLE FINISHED_TABLE
// The finished table has its images lowered where they need it, and the bfloat16 libraries where they are missing.

import { propertyOf } from "../../../core/files/finished/finished.ts";
import { imagesOf, tablesAmong } from "../../../core/files/finished/table-images.ts";
import type { ImageFiles } from "../../../core/files/opened.ts";
import { type OutputFile, writeSymbols } from "../../../core/files/outputs.ts";
import { withoutExtension } from "../../../core/files/paths.ts";
import { readProperties, writeProperties } from "../../../core/files/side-files/properties.ts";
import { writeTable } from "../../../core/files/side-files/table.ts";
import { bytesOf } from "../../../core/module/code.ts";
import { InputError } from "../../../core/module/input-error.ts";
import { decodeName, encodeName } from "../../../core/module/name-bytes.ts";
import type { PropertySet } from "../../../core/split/split.ts";
import { isBfloat16Conversion } from "../../../core/split/sycl/device-library.ts";
import { BFLOAT16_KINDS, libraryImage } from "../../../core/split/sycl/library-images.ts";
import { lacksSimdHelper, mayNeedLowering } from "../../../core/split/sycl/lowering.ts";
import { readBfloat16Libraries, readInputs } from "../inputs/read-inputs.ts";
import { reportFailure } from "../messages.ts";
import { writeFiles } from "../writing/write-files.ts";
import { runRealTool } from "./real-tool.ts";

interface FinishedImage {
  readonly extension: string;
  readonly code: Uint8Array;
  readonly properties: readonly PropertySet[];
  readonly symbols: readonly string[];
}

const LOWERING = "-O2 -spec-const=native -lower-esimd -properties -device-globals -emit-param-info".split(" ");

/** An image alone does not show what it was split for, and lowering changes none of this. */
const isFromSplit = ({ name }: PropertySet): boolean =>
  /^SYCL\/(?:device requirements|(?:ex|im)ported symbols|kernel names|program metadata)$/.test(name);

function finished(image: ImageFiles, program: string): FinishedImage {
  const { code, properties, symbols } = image;
  if (!properties || !symbols) {
    throw new InputError(`The table gives ${code.name} no ${properties ? "symbol" : "property"} file.`, {
      hint: "A program needs both: split with the default switches.",
    });
  }
  const bytes = bytesOf(code);
  if (code.extension === "spv" || !mayNeedLowering(code))
    return { extension: code.extension, code: bytes, properties, symbols };

  if (lacksSimdHelper(code, (symbol) => code.symbols[symbol].isDefined)) {
    throw new InputError(`${code.name} calls invoke_simd, but its ESIMD code is in another image.`, {
      hint: "Split again with --no-split-esimd.",
    });
  }
  // Without image dependencies, the split has marked its entry points.
  const isMarked = code.symbols.some(({ attributes }) => attributes.has("sycl-entry-point"));
  const isCopy = propertyOf(image, "misc properties", "specConstsReplacedWithDefault") === 1;
  const flags = [
    ...LOWERING,
    isMarked ? "-emit-only-kernels-as-entry-points" : "-allow-device-image-dependencies",
    ...(isCopy ? ["-generate-device-image-default-spec-consts"] : []),
  ];
  const { groups, messages } = runRealTool(program, flags, { name: code.name, bytes });
  process.stderr.write(encodeName(messages));
  const made = (extension: string): Uint8Array => [...groups.at(-1)!].find(([name]) => name.endsWith(extension))![1];
  const lowered = readProperties(code.name, decodeName(made(".prop"))).filter((set) => !isFromSplit(set));
  return { extension: "bc", code: made(".bc"), properties: [...properties.filter(isFromSplit), ...lowered], symbols };
}

function missingLibraries(images: readonly ImageFiles[], folder: string): FinishedImage[] {
  const converts = images.some(({ code }) =>
    code.symbols.some(({ name, isDefined }) => !isDefined && isBfloat16Conversion(name)),
  );
  const libraries = converts ? readBfloat16Libraries(folder) : {};
  return BFLOAT16_KINDS.flatMap((kind, number) => {
    if (!converts || images.some((image) => propertyOf(image, "devicelib metadata", "bfloat16") === number)) return [];
    const image = libraryImage(kind, number, libraries[kind]);
    return { extension: "bc", code: image.write().bytes, properties: image.properties(), symbols: [] };
  });
}

async function finish([program, libraryFolder, from, to]: readonly string[]): Promise<void> {
  const inputs = readInputs([from]);
  const images = imagesOf(tablesAmong(inputs.slice(0, 1), inputs)[0]);
  const rows = [...images.map((image) => finished(image, program)), ...missingLibraries(images, libraryFolder)];
  const fileOf = (path: string, content: Uint8Array | string): OutputFile => ({
    path,
    chunks: () => [typeof content === "string" ? encodeName(content) : content],
  });
  const files = rows.map(({ extension, code, properties, symbols }, index) => {
    const stem = `${withoutExtension(to)}_${index}`;
    return [
      fileOf(`${stem}.${extension}`, code),
      fileOf(`${stem}.prop`, writeProperties(properties)),
      fileOf(`${stem}.sym`, writeSymbols(symbols)),
    ];
  });
  const table = { columns: ["Code", "Properties", "Symbols"], rows: files.map((row) => row.map(({ path }) => path)) };
  await writeFiles([...files.flat(), fileOf(to, writeTable(table))], []);
}

finish(process.argv.slice(2)).catch(reportFailure);
