import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { selectedImage, selectedSymbols } from "../../core/views/choices.ts";
import { select, useStore } from "../state/store.ts";
import { useQuery } from "../state/use-query.ts";
import { Button } from "../widgets/button.tsx";
import { ImageLink } from "../widgets/chips.tsx";
import { SymbolName } from "../widgets/symbol-link.tsx";
import { CodeViewer } from "./code-viewer.tsx";

/** The text of whatever is selected: a symbol, an image, or with neither the whole input. */
export function CodeView(): ReactNode {
  const selection = useStore((state) => state.selection);
  const inputTitle = useStore((state) => state.shown!.input.title);
  const subject = { symbol: selectedSymbols(selection).at(0), image: selectedImage(selection) };
  const title = useQuery("codeTitle", subject);
  return (
    <>
      <nav className="code-trail row" aria-label="Code shown">
        <Button look="link" onPress={() => select(undefined)}>
          {inputTitle}
        </Button>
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
