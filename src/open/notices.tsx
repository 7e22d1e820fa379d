import { Check, Info, RefreshCw, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { counted } from "../../core/explain/words/format.ts";
import { NO_SAVED_CODE } from "../../core/module/code.ts";
import { notesOn } from "../../core/split/command.ts";
import { TOOLS } from "../../core/split/tools.ts";
import { setBase } from "../state/base.ts";
import { openSource, reopenWith } from "../state/splitting.ts";
import { showError, showView, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Button, LinkButton } from "../widgets/button.tsx";
import { Segments, Switch } from "../widgets/choice.tsx";
import { Menu } from "../widgets/menu.tsx";
import { ListEnd, useList } from "../widgets/more.tsx";
import { Section } from "../widgets/section.tsx";
import { SymbolLink } from "../widgets/symbol-link.tsx";
import { servedSource, serverUrl } from "./sources.ts";

/** What was picked, linked and skipped, with the choices about it, for the Inspector. */
export function InputNotes(): ReactNode {
  const { input, source } = useStore((state) => state.shown!);
  const { notes, targets, target, programs, program, inputCount } = input;
  if (notes.length === 0 && targets.length < 2 && programs.length < 2 && inputCount < 2) return null;
  return (
    <Section title="About these files">
      {notes.length > 0 && <p className="prose">{notes.join(" ")}</p>}
      <div className="input-choices row">
        {programs.length > 1 && (
          <Menu
            label="Program"
            items={programs.map((id) => ({ id, label: id }))}
            value={program}
            onChoose={(chosen) => reopenWith({ program: chosen })}
          />
        )}
        {targets.length > 1 && (
          <Menu
            label="Target"
            items={targets.map((id) => ({ id, label: id }))}
            value={target}
            onChoose={(chosen) => reopenWith({ target: chosen, program: undefined })}
          />
        )}
        {inputCount > 1 && !input.sent && (
          <Switch
            label="Split each input on its own"
            title="As ThinLTO and -fno-sycl-rdc do, instead of linking the inputs first."
            isOn={source.choices.separately ?? false}
            onChange={(separately) => reopenWith({ separately })}
          />
        )}
      </div>
    </Section>
  );
}

/** What a reader must know to trust the picture beneath. */
export function Notices(): ReactNode {
  const { input, refusal, request, source } = useStore((state) => state.shown!);
  const { tool, rules = [], separately } = request.settings;
  const notes = notesOn({ ...request.settings, separately: separately && source.choices.separately }, rules.length > 0);
  if (input.sent) notes.unshift(NO_SAVED_CODE);
  return (
    <>
      {source.build && <RebuildOffer />}
      {input.hasFinishedImages && input.canSplit && <Verdict />}
      {refusal && (
        <div className="notice warning" role="alert">
          <TriangleAlert aria-hidden />
          <p className="notice-text">
            <b>{TOOLS[tool].label} stops with an error here.</b> This is the split that fails: {refusal}
          </p>
        </div>
      )}
      {notes.map((note) => (
        <div key={note} className="notice">
          <Info aria-hidden />
          <p className="notice-text">{note[0].toUpperCase() + note.slice(1)}</p>
        </div>
      ))}
    </>
  );
}

const SIDES = [
  { id: "ours", label: "Splitscope's" },
  { id: "theirs", label: "The real tool's" },
] as const;

/** For a real tool's images that came with their input. */
function Verdict(): ReactNode {
  const { limit, narrow } = useList(0);
  const verdict = useQuery("verdict", limit);
  const showsFinished = useStore((state) => state.shown!.input.showsFinished);
  const { differences, scope = [], advice = [] } = verdict ?? {};
  const list = narrow(differences);
  const { total } = list;
  const headline =
    total > 0
      ? `The real tool's images differ from Splitscope's in ${counted(total, "way")}.`
      : "The real tool's images equal Splitscope's, as far as compared.";
  return (
    <section className={total > 0 ? "notice warning" : "notice"} aria-label="Check">
      {verdict && (total > 0 ? <TriangleAlert aria-hidden /> : <Check aria-hidden />)}
      <div className="notice-text">
        {verdict ? <b>{headline}</b> : "Comparing the real tool's images with Splitscope's…"} {advice.join(" ")}{" "}
        {verdict && limit === 0 && (
          <LinkButton onPress={list.onMore}>{total > 0 ? "Show where" : "Show what was compared"}</LinkButton>
        )}
        <ul className="differences">
          {list.rows.map(({ message, symbols }, index) => (
            <li key={index}>
              {message}
              {symbols.map((symbol) => (
                <span key={symbol.id}>
                  {" "}
                  <SymbolLink symbol={symbol} />
                </span>
              ))}
            </li>
          ))}
        </ul>
        {limit > 0 && <p>{scope.join(" ")}</p>}
        {limit > 0 && <ListEnd list={list} of="differences" />}
      </div>
      <Segments
        label="Whose split is shown"
        items={SIDES}
        value={showsFinished ? "theirs" : "ours"}
        onChoose={(side) => reopenWith({ showsFinished: side === "theirs" })}
      />
    </section>
  );
}

const POLL_MILLISECONDS = 1000;

/** The id of the build that the server's files now hold. Empty while they are being written. */
function useLatestBuild(): string {
  const [latest, setLatest] = useState("");
  useEffect(() => {
    let timer: number | undefined;
    const stop = new AbortController();
    async function poll(): Promise<void> {
      if (!document.hidden) {
        const response = await fetch(serverUrl("build")!, { signal: stop.signal });
        if (!response.ok) return setLatest("");
        setLatest(await response.text());
      }
      timer = window.setTimeout(start, POLL_MILLISECONDS);
    }
    // A server that has stopped is not asked again.
    const start = (): void => void poll().catch(() => setLatest(""));
    start();
    return () => (stop.abort(), clearTimeout(timer));
  }, []);
  return latest;
}

/** The build that was on the screen becomes the earlier one. */
async function showRebuild(): Promise<void> {
  const next = (await servedSource())!;
  const { shown, settings, whatIf } = useStore.getState();
  const { source, input } = shown!;
  if (!(await openSource({ ...next, choices: { ...source.choices, like: input } }, settings, whatIf))) return;
  if (await setBase({ ...source, title: "the last build" })) showView("changes");
}

/** For files that a server follows. */
function RebuildOffer(): ReactNode {
  const latest = useLatestBuild();
  const isOpen = useStore(({ shown, base }) => [shown?.source.build, base?.source.build].includes(latest));
  const isBusy = useStore(({ tasks }) => !!tasks.open);
  const [declined, decline] = useState("");
  if (!latest || isOpen || latest === declined) return null;
  return (
    <div className="notice" role="status" aria-label="New build">
      <RefreshCw aria-hidden />
      <p className="notice-text">
        <b>There is a new build.</b> This screen still shows the last one.
      </p>
      <Button look="primary" isDisabled={isBusy} onPress={() => showRebuild().catch(showError)}>
        Open it with its changes
      </Button>
      <Button look="quiet" onPress={() => decline(latest)}>
        Not now
      </Button>
    </div>
  );
}
