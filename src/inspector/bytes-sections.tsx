import type { ReactNode } from "react";
import { formatShipped, select, showView, useStore } from "../state/store.ts";
import { LinkButton } from "../widgets/button.tsx";
import { StackedBar } from "../widgets/ranked-table.tsx";
import { Section } from "../widgets/section.tsx";

const PARTS = [
  ["code", "Code and data"],
  ["names", "Names"],
  ["debug", "Debug info"],
] as const;

/** What a large input's bytes are, and how many of them one launch may have to compile. */
export function BytesSections(): ReactNode {
  const { size, largest, splitId, input, isMostlyRough } = useStore((state) => state.shown!);
  if (!largest || size.unit !== "spirv") return null;
  const toSize = <LinkButton onPress={() => showView("size")}>Open Size</LinkButton>;
  return (
    <>
      <Section title="What are the bytes?" aside={toSize}>
        <div className="row">
          <StackedBar parts={PARTS.map(([part]) => size.bytes[part] / size.total)} />
        </div>
        <ul className="rows">
          {PARTS.map(([part, label]) => (
            <li key={part}>
              <span className="bytes-key">
                <StackedBar parts={PARTS.map(([other]) => Number(other === part))} />
              </span>
              {label}{" "}
              <span className="number push">{size.bytes[part] > 0 ? formatShipped(size.bytes[part]) : "none"}</span>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="What can one launch cost?">
        <p className="prose">
          A first launch {isMostlyRough ? "loads" : "compiles"} its kernel's whole image: up to{" "}
          <LinkButton onPress={() => select({ kind: "image", image: largest.image }, splitId)}>
            {formatShipped(largest.size.total)}
          </LinkButton>
          .{" "}
          {input.canSplit && (
            <>
              Add a launch log to <LinkButton onPress={() => showView("compare")}>Compare</LinkButton> to see what your
              run needs.
            </>
          )}
        </p>
      </Section>
    </>
  );
}
