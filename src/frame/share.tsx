import type { ReactNode } from "react";
import { formatCount } from "../../core/explain/words/format.ts";
import { isSourceFile } from "../../core/files/source-files.ts";
import { saveReport } from "../download/start-download.ts";
import { writeLink } from "../link/link.ts";
import { MOST_PACKED_CHARACTERS, MOST_UNPACKED_BYTES, pack } from "../link/packing.ts";
import { usePlayground } from "../playground/playground-state.ts";
import { REPORT_PAGE } from "../state/report-page.ts";
import { showDialog, type State, useStore } from "../state/store.ts";
import { ask, useAnswer } from "../state/use-query.ts";
import { Button, CopyButton } from "../widgets/button.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { currentLink } from "./history.ts";

const LIMIT = `${formatCount(MOST_PACKED_CHARACTERS)} characters`;

async function makeLink(): Promise<{ address?: string; text: string }> {
  const link = await currentLink();
  // The query is left out: it holds the server's token.
  const addressWith = (ir?: string): string => location.origin + location.pathname + writeLink({ ...link, ir });
  if (REPORT_PAGE || useStore.getState().shown!.input.sent)
    return { text: "A link needs the code, which a saved report does not hold." };
  if (link.example)
    return {
      address: addressWith(),
      text: "It opens this example with the same tool, mode, what-if, view and selection.",
    };
  const code = await ask("shareableCode", MOST_UNPACKED_BYTES);
  if (code === "not one module") {
    return {
      text: "A link holds one module. Finished images, and inputs that are split on their own, do not fit in one.",
    };
  }
  const ir = code === "too large" ? undefined : await pack(new Blob([code as BlobPart]));
  if (!ir) {
    const { title } = useStore.getState().shown!.input;
    return {
      text: `${title} is too large for a link, which holds up to ${LIMIT} of compressed code.`,
    };
  }
  return {
    address: addressWith(ir),
    text: `Anyone who has this link can read your device code: it is in the link itself, compressed to ${formatCount(ir.length)} of at most ${LIMIT}. Nothing is uploaded.`,
  };
}

/** How the recipient's screen will differ. */
function omissionsOf({ shown, base, trial }: State): string[] {
  const { input, size, source } = shown!;
  return [
    input.showsFinished
      ? "It holds the input, not the real tool's images, so it opens on Splitscope's own split."
      : input.hasFinishedImages && "It does not hold the real tool's images, or the check against them.",
    !input.showsFinished &&
      size.exact &&
      "It does not hold the shipped program, so its sizes will be counted, not exact.",
    base && "It does not hold the earlier build, so it has no Changes tab.",
    (trial.log || trial.missing.length > 0) && "It does not hold what Compare tries the splits with.",
    source.files.some(isSourceFile) && "It does not hold your source files.",
  ].filter((sentence) => typeof sentence === "string");
}

export function Share(): ReactNode {
  // An edit in the playground can still be on its way.
  const source = useStore((state) => state.shown!.source);
  const omissions = useStore((state) => omissionsOf(state).join(" "));
  const made = useAnswer(makeLink, [source]);
  const lagsBehind = usePlayground((state) => state.draft.lastGood !== undefined);
  return (
    <Dialog title="Share">
      <p>{made?.text ?? "Making the link…"}</p>
      {source.origin.playground && lagsBehind && (
        <p>It holds the last text without a mistake, not your latest edits.</p>
      )}
      {made?.address && omissions && (
        <p role="note">
          <b>{omissions}</b>
        </p>
      )}
      {made?.address && (
        <div className="row">
          <input
            className="field mono"
            style={{ flex: 1 }}
            aria-label="Link"
            readOnly
            value={made.address}
            onFocus={({ target }) => target.select()}
          />
          <CopyButton label="Copy the link" text={made.address} />
        </div>
      )}
      {made && (
        <>
          <p>
            {made.address ? "Or send" : "Send"} a report: one HTML file that opens on this screen in a browser, offline.
            It holds names, sizes and findings, but no IR and no source text.
          </p>
          <div className="row">
            <Button look={made.address ? undefined : "primary"} onPress={() => (showDialog(undefined), saveReport())}>
              Save report
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
