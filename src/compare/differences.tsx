import type { ReactNode } from "react";
import { modesOf } from "../../core/explain/compare/variants.ts";
import { counted, formatCount } from "../../core/explain/words/format.ts";
import { MODE_LABELS, type ToolId } from "../../core/split/settings.ts";
import { DEFAULT_TOOL, TOOLS } from "../../core/split/tools.ts";
import type { Differences as Answer } from "../../core/views/compare.ts";
import { useStore } from "../state/store.ts";
import { useTabPlace } from "../state/tab-place.ts";
import { useQuery } from "../state/use-query.ts";
import { CopyChanges } from "../what-if/what-if.tsx";
import { Menu } from "../widgets/menu.tsx";
import { type List, ListEnd, type Narrowed, useList } from "../widgets/more.tsx";
import { EvidenceText, Words } from "../widgets/words.tsx";

/** Sets the split on the screen against that of another mode or tool. */
export function Differences(): ReactNode {
  const settings = useStore((state) => state.shown!.request.settings);
  const [chosen = {}, choose] = useTabPlace("rival");
  const [symbols, moves] = [useList(5), useList(5)];
  // A tool with one mode would be set against itself.
  const tool = chosen.tool ?? (modesOf(settings).length > 1 ? settings.tool : DEFAULT_TOOL);
  const modes = modesOf({ tool });
  const usual = tool === settings.tool ? modes.findLast((mode) => mode !== settings.mode) : settings.mode;
  const mode = [chosen.mode, usual].find((wish) => wish && modes.includes(wish)) ?? modes.at(-1)!;
  const answer = useQuery("differences", { tool, mode }, Math.max(symbols.limit, moves.limit));

  const tools = Object.entries(TOOLS).map(([id, { label }]) => ({ id: id as ToolId, label }));
  return (
    <section className="stack" aria-label="Differences">
      <header className="row">
        <h2>Set this split against another</h2>
        <div className="row push">
          <Menu label="Other tool" items={tools} value={tool} onChoose={(id) => choose({ tool: id })} />
          <Menu
            label="Other mode"
            items={modes.map((id) => ({ id, label: MODE_LABELS[id] }))}
            value={mode}
            onChoose={(id) => choose({ ...chosen, mode: id })}
          />
        </div>
      </header>
      {answer && (
        <>
          <p className="words">
            <b>{answer.labels[0]}</b> makes {counted(answer.imageCounts[0], "image")}, and <b>{answer.labels[1]}</b>{" "}
            makes {formatCount(answer.imageCounts[1])}.{answer.moves.total === 0 && " No entry point moves."}
            {answer.rules.length === 0 && " No symbol differs."}
          </p>
          <Rules rules={answer.rules} list={symbols} />
          <Moves page={moves.narrow(answer.moves)} />
        </>
      )}
    </section>
  );
}

function Rules({ rules, list }: { rules: Answer["rules"]; list: List }): ReactNode {
  if (rules.length === 0) return null;
  return (
    <>
      <h3>Symbols that differ</h3>
      <ul className="cards" aria-label="Symbols that differ">
        {rules.map(({ rule, example, symbols }, index) => (
          <li key={index} className="boxed">
            <p className="strong">
              <Words sentence={rule} />
            </p>
            {example && <EvidenceText evidence={example} />}
            <CopyChanges list={list.narrow(symbols)} />
          </li>
        ))}
      </ul>
    </>
  );
}

function Moves({ page }: { page: Narrowed<Answer["moves"]["rows"][number]> }): ReactNode {
  if (page.total === 0) return null;
  return (
    <>
      <h3>Entry points that move</h3>
      <ul className="cards" aria-label="Entry points that move">
        {page.rows.map(({ sentence, destinations: { rows, total } }, index) => (
          <li key={index} className="boxed">
            <p className="strong">
              <Words sentence={sentence} />
            </p>
            {rows.map(({ title, names }, place) => (
              <p key={place} className="words">
                {title}: <Words sentence={names} />
              </p>
            ))}
            {total > rows.length && <p className="caption">and {counted(total - rows.length, "more image")}</p>}
          </li>
        ))}
      </ul>
      <ListEnd list={page} of="moves" />
    </>
  );
}
