// A report is a page with a block of data for each build: JSON, gzipped, in Base64. No name is ever part of its markup.
// The page is known by `<meta name="generator" content="Splitscope report">` in its first kilobyte. The JSON is a column
// (columns.ts) of one build (shape.ts).

import { gzip, Inflate } from "pako";
import { wholeOf } from "../files/containers/byte-source.ts";
import { decodeText } from "../files/inputs/saved-text.ts";
import type { InputFile } from "../files/opened.ts";
import { concatBytes } from "../module/bytes.ts";
import { InputError } from "../module/input-error.ts";
import type { SavedBuild } from "./save.ts";
import { BUILD } from "./shape.ts";

/** Add one only when an earlier release could not read the data, and keep reading all versions before. */
const VERSION = 1;

/** Of the file, and of one build's JSON. A longer string is more than JavaScript holds. */
const MOST_BYTES = 500_000_000;
/** A line of Base64 is short enough for any mail program. */
const LINE_BYTES = 720;

export type Side = "head" | "base";

export function blockOf(side: Side, build: SavedBuild): string {
  const packed = gzip(new TextEncoder().encode(JSON.stringify(BUILD.write([build]))));
  const lines: string[] = [];
  for (let start = 0; start < packed.length; start += LINE_BYTES)
    lines.push(btoa(String.fromCharCode(...packed.subarray(start, start + LINE_BYTES))));
  return `<script type="text/plain" id="${side}" data-version="${VERSION}">\n${lines.join("\n")}\n</script>\n`;
}

export function damaged(path: string): InputError {
  return new InputError(`${path} is a Splitscope report, but it is cut short or damaged.`, {
    hint: "Ask for the file again, or make it anew with --html.",
  });
}

function tooLarge(path: string): InputError {
  return new InputError(`${path} holds more than ${MOST_BYTES / 1e6} MB, which is the limit for a report.`, {
    hint: "Open the files that it was made from.",
  });
}

function unpacked(path: string, base64: string): string {
  const binary = atob(base64);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  const [inflate, chunks] = [new Inflate(), [] as Uint8Array[]];
  let size = 0;
  inflate.onData = (chunk) => {
    if ((size += chunk.length) > MOST_BYTES) throw tooLarge(path);
    chunks.push(chunk as Uint8Array);
  };
  inflate.push(packed, true);
  // Only the end of the stream checks the sum.
  if (inflate.err || !inflate.ended) throw damaged(path);
  return new TextDecoder().decode(concatBytes(chunks));
}

export function readBuild({ path, bytes }: InputFile, side: Side): { build: SavedBuild; hasBase: boolean } {
  if (bytes.length > MOST_BYTES) throw tooLarge(path);
  const html = decodeText(wholeOf(bytes));
  const [, version, base64] =
    RegExp(`<script type="text/plain" id="${side}" data-version="(\\d+)"[^<>]*>([^<]*)`).exec(html) ?? [];
  if (Number(version) > VERSION) {
    throw new InputError(`${path} was saved by a newer Splitscope, in version ${version} of the format.`, {
      hint: `This one reads up to version ${VERSION}. Update Splitscope, or open the file itself in a browser.`,
    });
  }
  if (!version) throw damaged(path);
  const [build] = BUILD.read(JSON.parse(unpacked(path, base64)), 1);
  return { build, hasBase: html.includes('<script type="text/plain" id="base"') };
}
