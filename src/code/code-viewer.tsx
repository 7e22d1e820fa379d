import "./code.css";
import { openSearchPanel } from "@codemirror/search";
import { EditorView, lineNumbers } from "@codemirror/view";
import { ChevronRight, Search } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { formatBytes } from "../../core/explain/words/format.ts";
import type { Place } from "../../core/module/module.ts";
import { selectedImage, selectedSymbols } from "../../core/views/choices.ts";
import type { CodeSubject } from "../../core/views/code.ts";
import { select, useStore } from "../state/store.ts";
import { ask, useQuery, whenAnswered } from "../state/use-query.ts";
import { CopyButton, IconButton, LinkButton } from "../widgets/button.tsx";
import { ImageLink } from "../widgets/chips.tsx";
import { Empty } from "../widgets/section.tsx";
import { SymbolName } from "../widgets/symbol-link.tsx";
import { type Problem, problemOf } from "../worker/problem.ts";
import { irEditor } from "./editor.ts";
import { append, irReader, showLine } from "./reader.ts";

/** Past this, a text is better read from a file. */
const MOST_CHARACTERS = 30_000_000;

interface CodeViewerProps {
  readonly subject: CodeSubject;
  /** The instruction to open at. */
  readonly place?: Place;
  /** For the Inspector: as high as its text, within a limit, and without line numbers. */
  readonly isCompact?: boolean;
}

export function CodeViewer({ subject: { symbol, image }, place, isCompact = false }: CodeViewerProps): ReactNode {
  // The input's own text is the same in every split.
  const version = useStore(({ shown }) => (image === undefined ? shown!.worker : shown));
  const leftAtLine = useStore((state) => state.leftAtLine);
  const host = useRef<HTMLDivElement>(null);
  const [loaded, setLoaded] = useState<{ view: EditorView; isWhole: boolean; problem?: Problem }>();

  useEffect(() => {
    const view = new EditorView({
      parent: host.current!,
      extensions: [
        irEditor("Code"),
        irReader({ symbol, image }),
        EditorView.lineWrapping,
        isCompact ? [] : lineNumbers(),
      ],
    });
    let isCurrent = true;
    const load = async (): Promise<void> => {
      for (let index = 0; isCurrent; index++) {
        const piece = await ask("codePiece", { symbol, image }, index);
        if (!isCurrent) return;
        append(view, piece);
        if (piece.isLast || view.state.doc.length > MOST_CHARACTERS) return setLoaded({ view, isWhole: piece.isLast });
      }
    };
    load().catch((error: unknown) => isCurrent && setLoaded({ view, isWhole: true, problem: problemOf(error) }));
    return () => {
      isCurrent = false;
      setLoaded(undefined);
      view.destroy();
    };
  }, [version, symbol, image, isCompact]);

  useEffect(() => {
    if (!loaded || loaded.problem) return;
    if (leftAtLine !== undefined) return showLine(loaded.view, { line: leftAtLine });
    if (place === undefined) return showLine(loaded.view, undefined);
    return whenAnswered(ask("lineOfPlace", { symbol, image }, place), (line) => showLine(loaded.view, line));
  }, [loaded, symbol, image, place, leftAtLine]);

  const view = (): EditorView => EditorView.findFromDOM(host.current!)!;
  return (
    <div className={isCompact ? "code compact inset" : "code"} aria-busy={!loaded}>
      <div className="code-host" ref={host} />
      <div className="code-tools">
        <IconButton icon={Search} label="Find" onPress={() => openSearchPanel(view())} />
        <CopyButton label="Copy the code" text={() => view().state.doc.toString()} />
      </div>
      {loaded?.problem && (
        <p className="code-problem">
          {loaded.problem.message} {loaded.problem.hint}
        </p>
      )}
      {loaded?.isWhole === false && (
        <p className="pane-footer caption">
          These are the first {formatBytes(MOST_CHARACTERS)}. Download the text to read it all, or search for a symbol.
        </p>
      )}
    </div>
  );
}

/** The text of whatever is selected: a symbol, an image, or with neither the whole input. */
export function CodeView(): ReactNode {
  const selection = useStore((state) => state.selection);
  const inputTitle = useStore((state) => state.shown!.input.title);
  const subject = { symbol: selectedSymbols(selection).at(0), image: selectedImage(selection) };
  const title = useQuery("codeTitle", subject);
  const isSaved = useStore((state) => state.shown!.input.sent !== undefined);
  if (isSaved) {
    return (
      <Empty title="A saved report holds no code">
        <p>To read the IR, or to download images, open the files that it was made from.</p>
      </Empty>
    );
  }
  return (
    <>
      <nav className="code-trail row" aria-label="Code shown">
        <LinkButton onPress={() => select(undefined)}>{inputTitle}</LinkButton>
        {title?.image && (
          <>
            <ChevronRight aria-hidden /> <ImageLink image={title.image} />
          </>
        )}
        {title?.symbol && (
          <>
            <ChevronRight aria-hidden />
            <b className="truncate">
              <SymbolName symbol={title.symbol} />
            </b>
          </>
        )}
      </nav>
      <CodeViewer subject={subject} place={selection?.kind === "symbol" ? selection.place : undefined} />
    </>
  );
}
