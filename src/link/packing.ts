import { InputError } from "../../core/module/input-error.ts";

/** Browsers take longer addresses, but many chat programs and issue trackers do not. */
export const MOST_PACKED_CHARACTERS = 60_000;
/** Code that is larger than this never packs small enough, so it is not worth trying. */
export const MOST_UNPACKED_BYTES = 2_000_000;

/** Deflated, in the Base64 alphabet for addresses. Undefined if that is over the limit. */
export async function pack(code: Blob): Promise<string | undefined> {
  const deflated = await new Response(code.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  if ((deflated.byteLength * 4) / 3 > MOST_PACKED_CHARACTERS) return undefined;
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(text: string): Promise<Blob> {
  try {
    const binary = atob(text.slice(0, MOST_PACKED_CHARACTERS).replaceAll("-", "+").replaceAll("_", "/"));
    const deflated = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
    return await new Response(deflated.stream().pipeThrough(new DecompressionStream("deflate"))).blob();
  } catch {
    throw new InputError("The code in this link is cut short or damaged.", {
      hint: "Copy the whole link, or ask for the file itself.",
    });
  }
}
