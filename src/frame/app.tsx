import "./frame.css";
import { ArrowDown } from "lucide-react";
import { createElement, type ReactNode, useSyncExternalStore } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { ImagesPane } from "../images/images-pane.tsx";
import { Inspector } from "../inspector/inspector.tsx";
import { AwaitedFiles } from "../open/awaited-files.tsx";
import { DropTarget } from "../open/drop-target.tsx";
import { SettingsBar } from "../settings/settings-bar.tsx";
import { showDialog, useStore } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { onDemand } from "../widgets/on-demand.tsx";
import { Empty } from "../widgets/section.tsx";
import { Asking, Guard, Messages } from "./messages.tsx";
import { Summary } from "./summary.tsx";
import { TopBar } from "./top-bar.tsx";
import { Views } from "./views.tsx";

const DIALOGS = {
  keys: onDemand(async () => (await import("./keys-dialog.tsx")).KeysDialog),
  "get-file": onDemand(async () => (await import("../open/get-file.tsx")).GetFile),
  share: onDemand(async () => (await import("./share.tsx")).Share),
  lessons: onDemand(async () => (await import("../learn/lessons-dialog.tsx")).LessonsDialog),
};

const LessonPanel = onDemand(async () => (await import("../learn/lesson-panel.tsx")).LessonPanel);
const Playground = onDemand(async () => (await import("../playground/playground.tsx")).Playground);

/** A laptop needs its width for the picture, and a large screen has room for long names. */
const PANE_WIDTHS =
  innerWidth < 1400
    ? { left: 264, right: 304 }
    : innerWidth < 1800
      ? { left: 264, right: 320 }
      : { left: 320, right: 420 };
const IMAGES_SIZES = { defaultSize: PANE_WIDTHS.left, minSize: 220, maxSize: 560 };
const EDITOR_SIZES = { defaultSize: "32%", minSize: 260 };

/** As in frame.css. */
const narrow = matchMedia("(max-width: 899px)");

function watchWidth(onChange: () => void): () => void {
  narrow.addEventListener("change", onChange);
  return () => narrow.removeEventListener("change", onChange);
}

function Panes({ isEditing }: { isEditing: boolean }): ReactNode {
  const isNarrow = useSyncExternalStore(watchWidth, () => narrow.matches);
  const hasSelection = useStore((state) => state.selection !== undefined);
  const [images, inspector, editor] = [ImagesPane, Inspector, Playground].map((Pane, key) => (
    <Guard key={key}>
      <Pane />
    </Guard>
  ));
  if (isNarrow) {
    return (
      <>
        {isEditing && editor}
        <Views />
        {hasSelection && (
          <div className="to-inspector">
            <Button onPress={() => document.querySelector(".inspector")?.scrollIntoView()}>
              <ArrowDown aria-hidden /> About the selection
            </Button>
          </div>
        )}
        {hasSelection ? [inspector, images] : [images, inspector]}
      </>
    );
  }
  // The editor takes the place of the images, which then share the right pane with the Inspector.
  return (
    <Group>
      <Panel {...(isEditing ? EDITOR_SIZES : IMAGES_SIZES)} groupResizeBehavior="preserve-pixel-size">
        {isEditing ? editor : images}
      </Panel>
      <Separator className="separator" aria-label="Resize the left pane" />
      <Panel minSize={320}>
        <Views />
      </Panel>
      <Separator className="separator" aria-label="Resize the right pane" />
      <Panel defaultSize={PANE_WIDTHS.right} minSize={280} maxSize={900} groupResizeBehavior="preserve-pixel-size">
        {isEditing && !hasSelection ? images : inspector}
      </Panel>
    </Group>
  );
}

function NothingOpen(): ReactNode {
  const isWaiting = useStore(({ isStarting, tasks }) => isStarting || !!tasks.open);
  const awaited = useStore((state) => state.awaited);
  if (isWaiting) return <Empty title="Splitting…" />;
  if (awaited) return <AwaitedFiles files={awaited} />;
  return (
    <Empty title="Nothing is open">
      <p>Drop LLVM bitcode, objects or a build folder here, paste IR, or choose an example.</p>
      <Button onPress={() => showDialog("get-file")}>How do I get my file?</Button>
    </Empty>
  );
}

function giveUp({ message }: Error): void {
  const hint = `${message}. Check that the server is still running, and reload the page.`;
  useStore.setState({ dialog: undefined, lesson: undefined, problem: { message: "That could not be shown.", hint } });
}

export function App(): ReactNode {
  const isEditing = useStore((state) => state.shown?.source.origin.playground === true);
  // New files start afresh, but an edit leaves the panes as they are.
  const key = useStore((state) => (isEditing ? "playground" : state.shown?.source.key));
  const worker = useStore((state) => state.shown?.worker);
  const dialog = useStore((state) => state.dialog);
  const lesson = useStore((state) => state.lesson);
  return (
    <div className="app pane">
      <header>
        <TopBar />
        <div className="settings-row row">
          <SettingsBar />
          <Summary />
        </div>
        {worker && <Asking worker={worker} />}
      </header>
      {lesson && (
        <Guard onError={giveUp}>
          <LessonPanel at={lesson} />
        </Guard>
      )}
      <main>
        {key === undefined ? <NothingOpen /> : <Panes key={key} isEditing={isEditing} />}
        <Messages />
        <DropTarget />
      </main>
      {dialog && <Guard onError={giveUp}>{createElement(DIALOGS[dialog])}</Guard>}
    </div>
  );
}
