import { isTyping } from "../widgets/keyboard.ts";

const EVENTS = ["pointerdown", "click", "keydown", "input", "drop", "paste"];

let latest: unknown;

/** Stands for what the user did last: a click, a key, or all typing in one field. */
export function latestGesture(): unknown {
  return latest;
}

function note(event: Event): void {
  const target = event.target as HTMLInputElement | undefined;
  if (event.type !== "input" || target!.type === "file" || target!.tagName === "SELECT") latest = event;
  // The input of a checkbox belongs to its click.
  else if (isTyping(event)) latest = target;
}

export function watchGestures(): void {
  for (const type of EVENTS) addEventListener(type, note, true);
}
