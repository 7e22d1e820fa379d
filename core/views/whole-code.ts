import { bytesOf, printed } from "../module/code.ts";
import { proofread } from "../proofread/proofread.ts";
import { type Session, throwUnlessOneModule } from "./session.ts";

/** The opened module as text. Printing stops past `mostBytes`, and then there is none. */
export function editableText({ opened }: Session, mostBytes: number): string | undefined {
  throwUnlessOneModule(opened, "The playground needs one module to edit.");
  const decoder = new TextDecoder();
  let [text, size] = ["", 0];
  for (const piece of printed(opened.module)) {
    size += piece.length;
    if (size > mostBytes) return undefined;
    text += decoder.decode(piece, { stream: true });
  }
  return text;
}

/** Throws at the first mistake. */
export function checkText(_: Session, name: string, text: string): void {
  proofread(name, new TextEncoder().encode(text));
}

/** The device code alone, linked, without the host code that its files may hold. */
export function shareableCode(
  { opened: { kind, module } }: Session,
  mostBytes: number,
): Uint8Array | "not one module" | "too large" {
  if (kind !== "module") return "not one module";
  return module.byteCount > mostBytes ? "too large" : bytesOf(module);
}
