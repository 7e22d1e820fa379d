import { NO_WHAT_IF } from "../../core/explain/what-if.ts";
import { InputError } from "../../core/module/input-error.ts";
import { Engine } from "../worker/engine.ts";
import { problemOf } from "../worker/problem.ts";
import { type PageSettings, type Scene, selectedImage, type Selection } from "./choices.ts";
import { report, setTask, type Shown, type Source, useStore } from "./store.ts";

const { getState, setState } = useStore;

/** The worker that is reading new files, and the one that is splitting, if any. */
let opening: Engine | undefined;
let splitting: Engine | undefined;

function sceneOf({ settings, whatIf, showsFinished }: Scene): Scene {
  return { settings, whatIf, showsFinished };
}

function isSameScene(a: Scene, b: Scene): boolean {
  return a.settings === b.settings && a.whatIf === b.whatIf && a.showsFinished === b.showsFinished;
}

function stopOpening(): void {
  opening?.end();
  opening = undefined;
  setTask("open", undefined);
}

/** Shows the files once they are split. Until then, and if they cannot be read, the page keeps what it had. */
export async function openSource(source: Source, settings: PageSettings = getState().settings): Promise<boolean> {
  stopOpening();
  const engine = (opening = Engine.start(recover));
  const previous = getState().shown;
  const isSameCode = previous?.source.key === source.key;
  try {
    const name = source.files.length === 1 ? source.files[0].path : `${source.files.length} files`;
    setTask("open", { phase: `Reading ${name}`, cancel: stopOpening });
    const input = await engine.calls.open(source.files, source.choices);
    setTask("open", { phase: `Splitting ${input.title}`, cancel: stopOpening });
    const scene = isSameCode
      ? { ...previous.scene, settings }
      : { settings, whatIf: NO_WHAT_IF, showsFinished: input.hasFinishedImages };
    const outcome = await engine.calls.split(scene);
    const { shown, selection } = getState();
    shown?.engine.end();
    opening = splitting = undefined;
    setState({
      ...scene,
      shown: { ...outcome, source, input, engine, scene },
      selection: isSameCode && settings === previous.scene.settings ? selection : undefined,
      evidence: [],
      tasks: {},
      problem: undefined,
    });
    setTimeout(() => Engine.prepare(), 1000);
    return true;
  } catch (error) {
    stopOpening();
    setState({ problem: { ...problemOf(error), isAboutFiles: true } });
    return false;
  }
}

/** Ends the worker and goes back to the split on the screen, in a new one. */
async function restart({ engine, source, scene }: Shown): Promise<boolean> {
  engine.end();
  splitting = undefined;
  setState({ ...scene, tasks: {} });
  return openSource(source, scene.settings);
}

let lastRecovery = -Infinity;

function recover(dead: Engine): void {
  const { shown } = getState();
  const tell = (hint: string): void => report(new InputError("The worker that splits the code stopped.", { hint }));
  const tooLarge = "It may have run out of memory. Open fewer files, or use the command line.";
  if (dead === opening) {
    stopOpening();
    tell(tooLarge);
  } else if (dead === shown?.engine) {
    // Work that ends the worker each time must not be started for ever.
    if (performance.now() - lastRecovery < 10_000) return tell(tooLarge);
    lastRecovery = performance.now();
    void restart(shown).then((isBack) => isBack && tell("Splitscope has started it again, and nothing was lost."));
  }
}

function withImage(selection: Selection | undefined, image: number | undefined): Selection | undefined {
  if (selection?.kind === "image") return image === undefined ? undefined : { kind: "image", image };
  return selection?.kind === "symbol" && selection.image !== undefined ? { ...selection, image } : selection;
}

/** Splits until the screen answers the choices. Those made meanwhile are taken together, as one split. */
async function catchUp(): Promise<void> {
  const { shown, selection: selected } = getState();
  if (!shown || splitting || isSameScene(getState(), shown.scene)) return;
  const [scene, engine, image] = [sceneOf(getState()), shown.engine, selectedImage(selected)];
  splitting = engine;
  setTask("split", { phase: "Splitting", cancel: () => void restart(shown) });
  try {
    const outcome = await engine.calls.split(scene);
    const moved = image === undefined ? undefined : await engine.calls.follow(image, shown.scene, scene);
    if (isSameScene(getState(), scene)) {
      const { selection } = getState();
      setState({
        shown: { ...shown, ...outcome, scene },
        selection: withImage(selection, selectedImage(selection) === image ? moved : undefined),
        evidence: [],
      });
    }
  } catch (error) {
    if (isSameScene(getState(), scene)) setState(shown.scene);
    report(error);
  }
  splitting = undefined;
  setTask("split", undefined);
}

/** Resolves once the screen answers the choices. */
export function whenSplit(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { shown } = getState();
      if (!shown || !isSameScene(getState(), shown.scene)) return;
      stop();
      resolve();
    };
    const stop = useStore.subscribe(check);
    check();
  });
}

/** From now on, every change of the choices splits again. */
export function keepSplitting(): void {
  useStore.subscribe(() => void catchUp());
}
