import { type ReactNode, useState } from "react";
import { Listing } from "./listing.tsx";
import type { LoadedStep } from "./use-step.ts";

/** The SYCL source, beside what was made of it. */
export function CodePair({ step: { lesson, index, code } }: { step: LoadedStep }): ReactNode {
  const { source, code: wanted } = lesson.steps[index];
  const { sources } = lesson.program;
  const [file, setFile] = useState(source.file);
  return (
    <>
      <div className="lesson-pane">
        <div className="lesson-files" role="group" aria-label="Source files">
          {Object.keys(sources).map((name) => (
            <button key={name} aria-pressed={name === file} onClick={() => setFile(name)}>
              {name}
            </button>
          ))}
        </div>
        <Listing
          label="SYCL source"
          language="cpp"
          text={sources[file]}
          mark={file === source.file ? source.mark : undefined}
        />
      </div>
      <div className="lesson-pane">
        <h3>{code.title}</h3>
        <Listing label={code.title} language={code.isIr ? "ir" : "plain"} text={code.text} mark={wanted.mark} />
      </div>
    </>
  );
}
