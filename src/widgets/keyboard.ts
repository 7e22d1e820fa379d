export function isTyping({ target }: Event): boolean {
  const fields =
    "textarea, select, [contenteditable=true]:not([aria-readonly]), input:not([type=radio], [type=checkbox], [type=file])";
  return target instanceof Element && target.matches(fields);
}

/** False for a key that belongs to the browser, a text box, a dialog or a menu. */
export function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return false;
  return !document.activeElement?.closest("[role=dialog], [role=menu]") && !document.querySelector(":popover-open");
}
