import { bitcodeFormat, isBitcode } from "../../bitcode/format.ts";
import { InputError } from "../../module/input-error.ts";
import type { Module } from "../../module/module.ts";
import { readSpirv } from "../../spirv/format.ts";
import { isSpirv } from "../../spirv/instructions.ts";
import type { Image } from "../../split/split.ts";
import { textFormat } from "../../text/format.ts";
import { afterComments, resemblesIr, startsAsIr } from "../../text/syntax/opening.ts";
import { HEAD_BYTES, headOf } from "../containers/byte-source.ts";
import type { InputFile } from "../opened.ts";
import { lookalikeOf, WHAT_OPENS } from "./lookalikes.ts";
import { cleanText, decodeText } from "./saved-text.ts";

/** `native` is an image that was compiled ahead of time. Only its container can tell. */
export type Content = "bitcode" | "text" | "spirv" | "native" | "table";

const TABLE_TITLE = /^\s*\[(?:\w+\|)*(?:Code|Properties|Symbols)\b/;

function headText(bytes: Uint8Array): string {
  return decodeText(bytes.subarray(0, HEAD_BYTES));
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
  if (isFromFolder) return TABLE_TITLE.test(headText(bytes.subarray(0, Math.min(bytes.length, 256))));
  const head = headOf(bytes);
  return (contentOf(head) ?? likelyContentOf(head)) === "table";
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
