import { type KeyboardEvent as ReactKeyboardEvent, useState } from "react";

/** In a text box, or anywhere in a pane that is marked `data-typing`. */
export function isTyping({ target }: Event): boolean {
  const fields =
    "textarea, select, [contenteditable=true]:not([aria-readonly]), input:not([type=radio], [type=checkbox], [type=file])";
  return target instanceof Element && (target.matches(fields) || !!target.closest("[data-typing]"));
}

/** False for a key that belongs to the browser, a text box, a dialog or a menu. */
export function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return false;
  return !document.activeElement?.closest("[role=dialog], [role=menu]") && !document.querySelector(":popover-open");
}

const STEPS: Readonly<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  Home: -Infinity,
  End: Infinity,
};

interface RovingFocus {
  /** For the list, whose descendants with the role `option` are the items. */
  readonly onKeyDown: (event: ReactKeyboardEvent<HTMLElement>) => void;
  readonly itemProps: (index: number, onFocus?: () => void) => { tabIndex: number; onFocus: () => void };
}

/** Makes freely placed items one stop for Tab, with the arrows moving among them. */
export function useRovingFocus(count: number): RovingFocus {
  const [last, setLast] = useState(0);
  const cursor = Math.min(last, count - 1);
  return {
    onKeyDown(event) {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      const next = Math.max(0, Math.min(count - 1, cursor + STEPS[event.key]));
      event.currentTarget.querySelectorAll<HTMLElement>('[role="option"]')[next].focus();
    },
    itemProps: (index, onFocus) => ({
      tabIndex: index === cursor ? 0 : -1,
      onFocus() {
        setLast(index);
        onFocus?.();
      },
    }),
  };
}
