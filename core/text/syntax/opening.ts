// Tells IR text from other text by its start, without reading it.

const COMMENTS = /^(?:\s|;.*|\/\*[^]*?(?:\*\/|$))*/;

const FIRST_ENTITY =
  /^(?:(?:source_filename|target\s+\w+|attributes\s+#\d+|[@%$!^](?:"[^"]*"|[-\w$.\\]+))\s*=|module\s+asm\b|(?:define|declare)\s[^@]*@)/;

const ANY_ENTITY = /^[ \t]*(?:(?:define|declare)\b|[@%!][-\w$."]+ |target )|@[\w."]+\(/m;

export function afterComments(head: string): string {
  return head.replace(COMMENTS, "");
}

/** Beyond doubt. */
export function startsAsIr(head: string): boolean {
  return head.startsWith("; ModuleID") || FIRST_ENTITY.test(afterComments(head));
}

/** Some line looks like IR, though the first may have a fault. */
export function resemblesIr(head: string): boolean {
  return ANY_ENTITY.test(head);
}
