import { resemblesIr, startsAsIr } from "../../text/syntax/opening.ts";

/** By its start: text that is neither IR nor a file table. It needs no reader, so the page can ask without a worker. */
export function isProse(head: string): boolean {
  return !/\0|^\s*\[(?:\w+\|)*Code\b/.test(head) && !startsAsIr(head) && !resemblesIr(head);
}
