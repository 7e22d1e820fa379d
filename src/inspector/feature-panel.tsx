import "./feature-panel.css";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { featureArgument } from "../../core/explain/requirements/cause-words.ts";
import { counted } from "../../core/explain/words/format.ts";
import { figure } from "../../core/views/rows.ts";
import { pickedFiles } from "../open/picked-files.ts";
import { addSourceFiles } from "../open/sources.ts";
import { select } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { LinkButton } from "../widgets/button.tsx";
import { Command } from "../widgets/command.tsx";
import { FilePicker } from "../widgets/file-picker.tsx";
import { ListEnd, ListRows, useList } from "../widgets/more.tsx";
import { Figures, Section } from "../widgets/section.tsx";
import { SymbolName } from "../widgets/symbol-link.tsx";
import { Paragraph } from "../widgets/words.tsx";
import { Heading } from "./parts.tsx";

const FIRST_CAUSES = 8;

/** All kernels that need a feature, by cause. `cause` is the title of the one that is open at first. */
export function FeaturePanel({ feature, cause }: { feature: string; cause?: string }): ReactNode {
  const list = useList(FIRST_CAUSES);
  const [chosen, choose] = useState<number | "none">();
  const answer = useQuery("featureCauses", feature, list.limit, cause);
  // A cause that was asked for comes first if it would be out of sight.
  const numbered = answer?.causes.rows.map((row, index) => ({ ...row, index })) ?? [];
  const isFar = answer !== undefined && answer.wanted >= FIRST_CAUSES;
  const rows = isFar ? [numbered[answer.wanted], ...numbered.toSpliced(answer.wanted, 1)] : numbered;
  const causes = list.narrow({ rows, total: answer?.causes.total ?? 0 });
  const open = chosen ?? answer?.wanted;
  return (
    <>
      <Heading kind="Device feature">
        <h2>{feature}</h2>
        {answer && (
          <Figures
            figures={[
              figure(answer.kernelCount, "kernel"),
              ...(answer.lineCount > 0 ? [figure(answer.lineCount, "line of yours", "lines of yours")] : []),
              figure(answer.imageCount, "image"),
            ]}
          />
        )}
      </Heading>
      {answer && (
        <Section title="Where does it come from?">
          {answer.kernelCount === 0 && <p>No kernel needs {feature}.</p>}
          <ul className="causes">
            {causes.rows.map(({ title, label, text, note, kernelCount, index }) => (
              <li key={index}>
                <button
                  className="row"
                  aria-expanded={index === open}
                  onClick={() => choose(index === open ? "none" : index)}
                >
                  {index === open ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
                  <b className="truncate">{title}</b> {label && <span className="caption truncate">in {label}</span>}{" "}
                  <span className="caption number push">{counted(kernelCount, "kernel")}</span>
                </button>
                {index === open && (
                  <div className="stack">
                    {text ? <pre className="source-line inset">{text}</pre> : label && <SourcePicker />}
                    {note.length > 0 && <Paragraph sentence={note} />}
                    <CauseDetails feature={feature} index={index} />
                  </div>
                )}
              </li>
            ))}
          </ul>
          <ListEnd list={causes} of="causes" />
          {answer.advice && <Paragraph sentence={answer.advice} />}
        </Section>
      )}
      <Section title="Catch it in CI">
        <p className="caption">If no kernel should need it:</p>
        <Command text={`splitscope report BUILD --forbid ${featureArgument(feature)}`} />
        <p className="caption">If no more kernels should:</p>
        <Command text="splitscope diff BASE BUILD --fail-on-new-requirement" />
      </Section>
    </>
  );
}

function SourcePicker(): ReactNode {
  return (
    <FilePicker className="link caption" multiple onPick={(files) => addSourceFiles(pickedFiles(files))}>
      Add its source file to see the line
    </FilePicker>
  );
}

function CauseDetails({ feature, index }: { feature: string; index: number }): ReactNode {
  const list = useList(6);
  const details = useQuery("causeDetails", feature, index, list.limit);
  if (!details) return null;
  const { frames, instruction } = details;
  const kernels = list.narrow(details.kernels);
  return (
    <>
      {frames.length > 1 && (
        <>
          <ol className="frames" aria-label="Chain of inlining">
            {frames.map(({ line, file, scope, isCause }, depth) => (
              <li key={depth} className="row pane-row" aria-current={isCause}>
                <span title={file}>{line}</span>{" "}
                <span className="truncate dim push" title={scope}>
                  {scope}
                </span>
              </li>
            ))}
          </ol>
          <p className="caption">
            Each line is inlined into the next, or called by it. The first of your own is marked.
          </p>
        </>
      )}
      {instruction && (
        <figure className="quote inset">
          <pre>{instruction.text}</pre>
          <figcaption className="caption">
            <LinkButton
              onPress={() => select({ kind: "symbol", symbol: instruction.symbol, place: instruction.place })}
            >
              Show it in its function
            </LinkButton>
          </figcaption>
        </figure>
      )}
      <ListRows list={kernels} of="kernels" label="Kernels">
        {(kernel) => (
          <button
            className="link truncate"
            title={kernel.scope + kernel.label}
            onClick={() => select({ kind: "symbol", symbol: kernel.id })}
          >
            <SymbolName symbol={kernel} />
          </button>
        )}
      </ListRows>
    </>
  );
}
