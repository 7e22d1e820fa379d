import { standardKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { MENTION } from "../../core/text/mentions.ts";

export const irLanguage = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /;.*/, token: "comment" },
      { regex: MENTION, token: "className" },
      // The first word of a line, or the first after its `=`, says what the line does.
      {
        sol: true,
        regex: /(\s*)(%(?:[-\w$.]+|"[^"]*"))( = )((?:\w*tail )?\w+)/,
        token: [null, "variableName", null, "keyword"] as string[],
      },
      { sol: true, regex: /(?:[-\w$.]+|"[^"]*"):/, token: "labelName" },
      { sol: true, regex: /\s*(?:\w*tail )?[a-z_]+\b/, token: "keyword" },
      { regex: /%(?:[-\w$.]+|"[^"]*")/, token: "variableName" },
      { regex: /[!#][-\w$.]+/, token: "meta" },
      { regex: /c?"[^"]*"/, token: "string" },
      { regex: /(?:i\d+|ptr|void|half|bfloat|float|double|label|metadata)\b/, token: "typeName" },
      { regex: /-?\d[\w.+-]*/, token: "number" },
      { regex: /[\w.]+/, token: null },
    ],
  }),
);

export const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.labelName], class: "ir-strong" },
  { tag: tags.className, class: "ir-global" },
  { tag: tags.variableName, class: "ir-local" },
  { tag: tags.typeName, class: "ir-type" },
  { tag: [tags.string, tags.number], class: "ir-literal" },
  { tag: [tags.comment, tags.meta], class: "dim" },
]);

/** Highlighting, keys and find for LLVM IR. code.css has the colours. */
export function irEditor(label: string): Extension {
  return [
    irLanguage,
    syntaxHighlighting(colours),
    search({ top: true }),
    keymap.of([...searchKeymap, ...standardKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
