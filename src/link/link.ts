import type { Change, WhatIf } from "../../core/explain/compare/what-if.ts";
import { DUPLICATE_KINDS, type DuplicateKind } from "../../core/explain/duplicates/duplicate.ts";
import type { Breakdown } from "../../core/explain/sizes/breakdown.ts";
import { InputError } from "../../core/module/input-error.ts";
import type { Picks } from "../../core/names/picks.ts";
import { type CategoryRule, RULE_KINDS } from "../../core/split/rule.ts";
import type { Mode, Switch, ToolId } from "../../core/split/settings.ts";
import { DEVICES } from "../../core/split/sycl/devices.ts";
import { DEFAULT_TOOL, defaultSettings, TOOLS } from "../../core/split/tools.ts";
import { MOST_PARTS, type PageSettings } from "../../core/views/choices.ts";
import type { NamedSelection } from "../../core/views/selection.ts";
import type { LessonStep, SizePlace } from "../state/store.ts";
import { isView, type View } from "../state/views.ts";

/** Add one when an old link would come to mean something else. A link states the oldest that can express it. */
const VERSIONS = ["1", "2"];

/** The switches that were on by default in version 1 and no longer are, so that its `toggle` counts from other defaults. */
const FORMER_DEFAULTS: Partial<Record<ToolId, readonly Switch[]>> = {
  "post-link-2022": ["onlyKernels", "deviceGlobals"],
};

/** Begins the name of an example that is a stage of the lessons' program. */
export const LESSON_PROGRAM = "lesson-";

/** What the fragment of the page's address holds. */
export interface PageLink extends NamedSelection {
  readonly lesson?: LessonStep;
  readonly example?: string;
  /** The user's own code, packed by an explicit Share. */
  readonly ir?: string;
  /** The editor is open, on `ir` or else on what was last typed in this browser. */
  readonly playground?: boolean;
  readonly settings: PageSettings;
  readonly whatIf?: WhatIf;
  readonly view: View;
  readonly size?: Pick<SizePlace, "by" | "family" | "picks">;
  readonly duplicateKind?: DuplicateKind;
}

const NAMES = ["symbol", "family", "duplicate", "feature", "image"] as const;

/** Only the fields that name the selection. */
export function namesIn(fields: NamedSelection): NamedSelection {
  return Object.fromEntries(NAMES.map((name) => [name, fields[name]]));
}

/** Listed here so that the page's first script need not hold the code that groups bytes. */
const GROUPINGS: Readonly<Record<Breakdown, true>> = {
  family: true,
  kernel: true,
  source: true,
  directory: true,
  image: true,
};

const isText = (value: unknown): value is string => typeof value === "string";
const isTrue = (value: unknown): boolean => value === true;
const areTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

/** The settings that only a pasted command line gives, each with the test of its value. */
const LINE_FIELDS = {
  libraryFolder: isText,
  listsConstants: isTrue,
  isNewest: isTrue,
  isQuiet: isTrue,
  printsText: isTrue,
  notApplied: areTexts,
  readings: areTexts,
  impliedMode: (value: unknown) => isText(Object(value).mode) && isText(Object(value).reason),
};

function lineIn(fields: unknown): Partial<PageSettings> {
  const entries = Object.entries(LINE_FIELDS).flatMap(([name, isValid]) => {
    const value: unknown = Object(fields)[name];
    return isValid(value) && JSON.stringify(value) !== "[]" ? [[name, value]] : [];
  });
  return Object.fromEntries(entries);
}

/** What may stand in the address without Share: no name of the user's own code, and no words of a pasted line. */
export function withoutPrivate(link: PageLink): PageLink {
  const { example, ir, playground, lesson, view, size, duplicateKind } = link;
  const { rules, launched, ...rest } = link.settings;
  const settings = { ...rest, notApplied: [], readings: undefined };
  if (example || ir) return { ...link, settings: { ...settings, rules, launched } };
  return { playground, lesson, view, settings, size: size && { by: size.by, picks: [] }, duplicateKind };
}

/** Beyond tool, mode and view, only what differs from the tool's defaults is written. */
export function writeLink(link: PageLink): string {
  const { lesson, example, ir, playground, settings, whatIf, view, size, duplicateKind } = link;
  const { tool, mode, switches, parts, attribute, device, rules, launched } = settings;
  const usual = defaultSettings(tool);
  const toggled = TOOLS[tool].switches.filter((name) => switches.includes(name) !== usual.switches.includes(name));
  // Only whether there is a folder decides the split, and its path is the sender's own business.
  const line = JSON.stringify(lineIn({ ...settings, libraryFolder: settings.libraryFolder && "lib" }));
  const isNewChoice =
    line !== "{}" ||
    view === "size" ||
    (link.duplicate ?? duplicateKind ?? link.feature) ||
    device ||
    launched ||
    toggled.includes("defaultConstants") ||
    whatIf?.length ||
    rules?.some(({ category }) => category?.startsWith("@@"));
  const fields = {
    v: FORMER_DEFAULTS[tool] || isNewChoice ? "2" : "1",
    lesson: lesson?.id,
    step: lesson && String(lesson.step + 1),
    example,
    playground: playground ? "1" : undefined,
    tool,
    mode,
    toggle: toggled.join(" ") || undefined,
    parts: parts === usual.parts ? undefined : String(parts),
    attribute: attribute === usual.attribute ? undefined : attribute,
    device: device === "" ? "none" : device,
    rules: rules?.length ? JSON.stringify(rules) : undefined,
    launched: launched && JSON.stringify(launched),
    whatif: whatIf?.length ? JSON.stringify(whatIf) : undefined,
    line: line === "{}" ? undefined : line,
    view,
    by: size?.by === "family" ? undefined : size?.by,
    open: size?.family,
    picks: size?.picks.length ? JSON.stringify(size.picks) : undefined,
    kind: duplicateKind,
    ...namesIn(link),
    ir,
  };
  const present = Object.entries(fields).filter((field): field is [string, string] => field[1] !== undefined);
  return `#${new URLSearchParams(present)}`;
}

function isRule(rule: Partial<CategoryRule> | null): rule is CategoryRule {
  return (
    RULE_KINDS.includes(rule?.kind as never) &&
    typeof rule?.text === "string" &&
    typeof (rule.category ?? "") === "string"
  );
}

const isPick = (pick: Partial<Picks[number]> | null): boolean => areTexts([pick?.argument, pick?.value]);

function isChange(change: Partial<Change> | null): change is Change {
  if (change?.kind === "cut") return areTexts([change.user, change.symbol]);
  if (change?.kind === "entry-point") return isText(change.symbol);
  if (change?.kind !== "family" || !Array.isArray(change.picks)) return false;
  return isText(change.family) && change.picks.every(isPick);
}

function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readList<Item>(text: string, isItem: (item: Item) => boolean): Item[] | undefined {
  const list = readJson(text);
  return Array.isArray(list) ? (list as Item[]).filter(isItem) : undefined;
}

/** A field that makes no sense takes its default, so a link that was cut short still opens. */
export function readLink(hash: string, usualMode?: (example: string) => Mode | undefined): PageLink {
  const fields: Partial<Record<string, string>> = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const { v = "1", example, ir, by = "", kind = "", tool: toolName = "", view = "" } = fields;
  if (!VERSIONS.includes(v)) {
    throw new InputError("This link was made by another version of Splitscope.", {
      hint: "Update Splitscope, or ask for a new link.",
    });
  }
  const tool = Object.hasOwn(TOOLS, toolName) ? (toolName as ToolId) : DEFAULT_TOOL;
  const usual = defaultSettings(tool);
  const [toggled, parts] = [fields.toggle?.split(" ") ?? [], Number(fields.parts)];
  const untoggled = [...usual.switches, ...((v === "1" && FORMER_DEFAULTS[tool]) || [])];
  const lesson = fields.lesson
    ? { id: fields.lesson, step: Math.max(1, parseInt(fields.step ?? "") || 1) - 1 }
    : undefined;
  const wantedMode = fields.mode ?? usualMode?.(example ?? "");
  const settings: PageSettings = {
    ...usual,
    mode: TOOLS[tool].modes.find(({ mode }) => mode === wantedMode)?.mode ?? usual.mode,
    switches: TOOLS[tool].switches.filter((name) => untoggled.includes(name) !== toggled.includes(name)),
    parts: Number.isInteger(parts) && parts >= 1 && parts <= MOST_PARTS ? parts : usual.parts,
    attribute: fields.attribute ?? usual.attribute,
    device: fields.device === "none" ? "" : DEVICES.has(fields.device ?? "") ? fields.device : undefined,
    rules: readList<CategoryRule>(fields.rules ?? "", isRule),
    launched: readList<string>(fields.launched ?? "", isText),
    ...lineIn(readJson(fields.line ?? "")),
  };
  return {
    lesson,
    example,
    ir,
    playground: fields.playground === "1" || undefined,
    settings,
    whatIf: readList<Change>(fields.whatif ?? "", isChange),
    view: isView(view) ? view : "graph",
    size:
      view === "size"
        ? {
            by: Object.hasOwn(GROUPINGS, by) ? (by as Breakdown) : "family",
            family: fields.open,
            picks: readList<Picks[number]>(fields.picks ?? "", isPick) ?? [],
          }
        : undefined,
    duplicateKind: Object.hasOwn(DUPLICATE_KINDS, kind) ? (kind as DuplicateKind) : undefined,
    ...namesIn(fields),
  };
}
