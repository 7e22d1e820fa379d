import { bitcodeFormat, isBitcode } from "../../bitcode/format.ts";
import { InputError, unlessRefused } from "../../module/input-error.ts";
import type { Module } from "../../module/module.ts";
import { readSpirv } from "../../spirv/format.ts";
import { isSpirv } from "../../spirv/instructions.ts";
import type { Image } from "../../split/split.ts";
import { textFormat } from "../../text/format.ts";
import { afterComments, resemblesIr, startsAsIr } from "../../text/syntax/opening.ts";
import { type ByteSource, HEAD_BYTES, headOf } from "../containers/byte-source.ts";
import type { InputFile } from "../opened.ts";
import { cleanText, decodeText } from "./saved-text.ts";

/** `native` is an image that was compiled ahead of time. Only its container can tell. */
export type Content = "bitcode" | "text" | "spirv" | "native" | "table";

const TABLE_TITLE = /^\s*\[(?:\w+\|)*(?:Code|Properties|Symbols)\b/;

function headText(bytes: ByteSource, length = HEAD_BYTES): string {
  return decodeText(bytes.subarray(0, Math.min(bytes.length, length)));
}

/** What a file that is no container holds, if that is beyond doubt. */
export function contentOf(bytes: Uint8Array): Content | undefined {
  if (isBitcode(bytes)) return "bitcode";
  if (isSpirv(bytes)) return "spirv";
  const head = headText(bytes);
  if (TABLE_TITLE.test(head)) return "table";
  const isAllComment = bytes.length > HEAD_BYTES && afterComments(head).length < HEAD_BYTES / 16;
  return startsAsIr(head) || isAllComment ? "text" : undefined;
}

/** For a file that the user picked: IR with a fault at its very start, or a table without a title. */
export function likelyContentOf(bytes: Uint8Array): Content | undefined {
  const head = headText(bytes);
  if (lookalikeOf(head)) return undefined;
  if (/^\n*[^;|\n]+\.(?:bc|ll|spv)(?:[|\n]|$)/.test(head)) return "table";
  return resemblesIr(head) ? "text" : undefined;
}

/** Of a folder's files, only a table with a title counts, so a few bytes tell. */
export function isTable({ bytes, isFromFolder }: InputFile): boolean {
  if (isFromFolder) return TABLE_TITLE.test(headText(bytes, 256));
  const head = headOf(bytes);
  return (contentOf(head) ?? likelyContentOf(head)) === "table";
}

/** Stands at the start of every saved report. core/report reads the rest. */
const REPORT_MARK = /<meta name="generator" content="Splitscope report"/;

export function isReport({ path, bytes, isFromFolder }: InputFile): boolean {
  if (isFromFolder && !path.endsWith(".html")) return false;
  const text = unlessRefused(() => headText(bytes, 1024)) ?? "";
  return /^\s*<!doctype html/i.test(text) && REPORT_MARK.test(text);
}

export function readModule(
  path: string,
  bytes: Uint8Array,
  content = contentOf(bytes) ?? likelyContentOf(bytes),
): Module {
  if (content === "bitcode") return bitcodeFormat.read(path, bytes);
  if (content === "spirv") return readSpirv(path, bytes);
  if (content === "text") return textFormat.read(path, cleanText(bytes));
  throw unknownContent(path, bytes);
}

/** An image of a module, as it is written. Machine code is not read, so there the module stands in. */
export function readImage(module: Module, image: Image, name = module.name): Module {
  if (module.extension === "bin") return module;
  const { bytes } = image.write();
  return readModule(name, bytes, contentOf(bytes) ?? "text");
}

/** Says what the file seems to be, and what to do. */
export function unknownContent(path: string, bytes: Uint8Array): InputError {
  const head = headText(bytes);
  if (afterComments(head) === "") {
    return new InputError(`${path} ${head.trim() === "" ? "is empty" : "holds only comments"}.`, {
      hint: "Check that the command that wrote it succeeded. The -S of oneAPI's tools writes empty files: take the bitcode.",
    });
  }
  const fallback = /[\0\ufffd]/.test(head) ? "binary data" : "plain text";
  const { noun = fallback, hint = WHAT_OPENS } = lookalikeOf(head) ?? {};
  return new InputError(`${path} looks like ${noun}, not LLVM IR.`, { hint });
}

interface Lookalike {
  readonly pattern: RegExp;
  /** With its article. */
  readonly noun: string;
  readonly hint: string;
}

const COMPILE_SYCL =
  "icpx -fsycl -fsycl-device-only FILE gives the bitcode of one source; object files from icpx -fsycl -c open too.";

const COMPILE_CUDA = "Compile the source with clang --cuda-device-only --offload-arch=ARCH -emit-llvm -c.";

const UNPACK = "Unpack it and open the folder, or make a zip of it.";

const WHAT_OPENS =
  "Splitscope opens LLVM bitcode and text, object files, archives, offload bundles, file tables, SPIR-V, programs and zip files.";

/** Files that people take for device code. The first that matches names it. */
const LOOKALIKES: readonly Lookalike[] = [
  // oxlint-disable no-control-regex
  { pattern: /^\x1f\ufffd\x08|^\ufffd7zXZ|^BZh\d1AY|^7z\ufffd/, noun: "a compressed file", hint: UNPACK },
  { pattern: /^[^]{257}ustar[\0 ]/, noun: "a tar file", hint: UNPACK },
  { pattern: /^\ufffd{2,4}\x07\0\0\x01|^\ufffd{2,4}\x0c\0\0\x01/, noun: "a macOS object file", hint: WHAT_OPENS },
  { pattern: /^P\ufffdU\ufffd/, noun: "a CUDA fat binary", hint: COMPILE_CUDA },
  { pattern: /^(?:[ -~\n\r]\0){8}/, noun: "UTF-16 text without a byte-order mark", hint: "Save it as UTF-8." },
  {
    pattern: /^BC(?:\ufffd|\?\?|\u00c0\u00de|\u2514)/,
    noun: "bitcode that was saved as text",
    hint: "Write it with -o, not with a redirect.",
  },
  { pattern: /^[^\n]*\0/, noun: "binary data", hint: WHAT_OPENS },
  // oxlint-enable no-control-regex
  { pattern: /^\.version \d+\.\d/m, noun: "PTX assembly", hint: COMPILE_CUDA },
  {
    pattern: /^[ \t]*OpCapability /m,
    noun: "SPIR-V assembly",
    hint: "Open the binary .spv file, which spirv-as makes from it.",
  },
  {
    pattern: /^[ \t]*\.(?:text|file|amdgcn_target)\b/m,
    noun: "assembly",
    hint: "Compile with -emit-llvm to get LLVM IR.",
  },
  { pattern: /^\[SYCL\//, noun: "a property file", hint: "Open it together with its file table and the images." },
  { pattern: /^version https:\/\/git-lfs/, noun: "a Git LFS pointer", hint: "Fetch the real file with git lfs pull." },
  { pattern: REPORT_MARK, noun: "a saved report", hint: "It holds no code. Give the files that it was made from." },
  {
    pattern: /^\s*<(?:!doctype|html)/i,
    noun: "a web page",
    hint: "Download the raw file, not the page that shows it.",
  },
  {
    pattern: /^[ \t]*(?:gpu\.module|func\.func|llvm\.func) /m,
    noun: "MLIR",
    hint: "Convert it with mlir-translate --mlir-to-llvmir.",
  },
  { pattern: /^[^;\n]*\b__global__ /m, noun: "CUDA or HIP source", hint: COMPILE_CUDA },
  {
    pattern: /^(?:__)?kernel void /m,
    noun: "OpenCL source",
    hint: "Compile it with clang --target=spir64 -emit-llvm -c.",
  },
  {
    pattern:
      /^[ \t]*(?:# ?(?:include|pragma|define|\d+ ")|(?:template|namespace|using|typedef)\b|(?:int|void|float) \w+\()/m,
    noun: "C or C++ source",
    hint: COMPILE_SYCL,
  },
];

function lookalikeOf(head: string): Lookalike | undefined {
  return LOOKALIKES.find(({ pattern }) => pattern.test(head));
}
