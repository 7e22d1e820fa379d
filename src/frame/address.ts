import { NO_WHAT_IF } from "../../core/explain/compare/what-if.ts";
import { InputError } from "../../core/module/input-error.ts";
import type { Selection, SplitRequest } from "../../core/views/choices.ts";
import { LESSON_PROGRAM, type Link, readLink, writeLink } from "../link/link.ts";
import { unpack } from "../link/packing.ts";
import { EXAMPLES, exampleSource, servedSource } from "../open/sources.ts";
import { playgroundSource } from "../playground/playground-state.ts";
import { openSource, whenSplit } from "../state/splitting.ts";
import { report, select, type Shown, type Source, useStore } from "../state/store.ts";
import { ask } from "../state/use-query.ts";

/** What the browser's history keeps beside an address. It never leaves this computer. */
interface Visit {
  readonly key: string;
  readonly request: SplitRequest;
  readonly selection?: Selection;
}

const { getState, setState } = useStore;

const lessons = () => import("../learn/links.ts");

/** Changes that follow each other this closely, such as typing, make one step for Back. */
const SAME_STEP_MILLISECONDS = 300;

/** The user's own files, to which Back can return after a look at the examples. */
let ownSource: Source | undefined;
let [restorations, records, lastStep] = [0, 0, -Infinity];
let isRestoring = false;

/** The link to what is on the screen. */
export async function currentLink(): Promise<Link> {
  const { shown, view, selection, lesson } = getState();
  const named = await ask("nameSelection", selection);
  return { ...shown!.source.origin, lesson, settings: shown!.request.settings, view, ...named };
}

async function record(isNewStep: boolean): Promise<void> {
  const { shown, view, selection } = getState();
  if (!shown || isRestoring) return;
  const [{ source, request }, turn] = [shown, ++records];
  const visit: Visit = { key: source.key, request, selection };
  const isOwn = !source.origin.example && !source.origin.ir;
  if (isOwn && !source.origin.playground) ownSource = source;
  // Nothing of the user's own code, not even a name, gets into the address without Share.
  const link = isOwn
    ? { ...source.origin, settings: { ...request.settings, rules: undefined }, view }
    : await currentLink();
  if (turn !== records || isRestoring) return;
  const isTyping = performance.now() - lastStep < SAME_STEP_MILLISECONDS && document.activeElement?.matches(".field");
  history[isNewStep && !isTyping ? "pushState" : "replaceState"](visit, "", writeLink(link));
  lastStep = performance.now();
}

async function sourceFor({ example: id, ir, playground }: Link, visit?: Visit): Promise<Source> {
  const shown = getState().shown?.source;
  if (playground && ir) return playgroundSource(await unpack(ir));
  if (playground) return shown?.origin.playground ? shown : playgroundSource();
  if (ownSource && ownSource.key === visit?.key) return ownSource;
  if (shown && !shown.origin.playground && shown.origin.example === id && shown.origin.ir === ir) return shown;
  if (ir) return { key: ir, files: [{ path: "shared", blob: await unpack(ir) }], choices: {}, origin: { ir } };
  if (id === undefined) return (await servedSource()) ?? exampleSource(EXAMPLES[0]);
  const example = EXAMPLES.find((candidate) => candidate.id === id);
  if (example) return exampleSource(example);
  const program = id.startsWith(LESSON_PROGRAM) && (await lessons()).programSource(id);
  if (program) return program;
  throw new InputError(`There is no example named "${id}".`, { hint: "Choose one under Examples." });
}

async function restore(visit?: Visit): Promise<void> {
  const turn = ++restorations;
  isRestoring = true;
  try {
    const written = readLink(location.hash, (id) => EXAMPLES.find((example) => example.id === id)?.mode);
    const before = getState();
    const link = written.lesson ? (await lessons()).completed(written) : written;
    const source = await sourceFor(link, visit);
    const now = getState();
    // What the user did during the wait comes before what the address says.
    if (turn !== restorations || now.tasks.open || now.shown?.source !== before.shown?.source) return;
    const known = visit?.key === source.key ? visit : undefined;
    const request = known?.request ?? {
      settings: now.settings === before.settings ? link.settings : now.settings,
      whatIf: NO_WHAT_IF,
    };
    const isNewSource = source !== now.shown?.source;
    if (now.view === before.view) setState({ view: link.view });
    if (isNewSource && !(await openSource(source, request.settings))) return;
    if (JSON.stringify(request) !== JSON.stringify(getState().shown!.request)) setState(request);
    if (turn === restorations) setState({ lesson: link.lesson });
    await whenSplit();
    const { symbol, family, image } = link;
    const isNamed = !known && (symbol ?? family ?? image) !== undefined;
    const selection = isNamed ? await ask("findSelection", { symbol, family, image }) : known?.selection;
    if (turn === restorations && (selection || !isNewSource)) select(selection);
  } catch (error) {
    report(error);
  } finally {
    if (turn === restorations) isRestoring = false;
    if (!getState().problem) await record(false);
  }
}

/** Opens what the address names, and from then on keeps the address and the screen in step. */
export function followAddress(): void {
  void restore().finally(() => setState({ isStarting: false }));
  addEventListener("popstate", ({ state }) => void restore((state as Visit | null) ?? undefined));
  useStore.subscribe(({ shown, view, selection, lesson }, before) => {
    // Opening other files ends a lesson.
    if (lesson && !isRestoring && shown?.source !== before.shown?.source) return setState({ lesson: undefined });
    if (lesson !== before.lesson) void record(true);
    const describe = (each?: Shown): string =>
      JSON.stringify([each?.source.key, each?.source.origin.playground, each?.request]);
    const isSameSplit = shown === before.shown || describe(shown) === describe(before.shown);
    // The editor has an undo of its own.
    const isEdit =
      shown?.source !== before.shown?.source && [shown, before.shown].every((each) => each?.source.origin.playground);
    if (!isSameSplit || view !== before.view || selection !== before.selection) void record(!isEdit);
  });
}
