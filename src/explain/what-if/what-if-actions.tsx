import { Scissors } from "lucide-react";
import type { ReactNode } from "react";
import type { SymbolId } from "../../../core/module/module.ts";
import { setWhatIf, useStore } from "../../state/store.ts";
import { useQuery } from "../../state/use-query.ts";
import { Button } from "../../widgets/button.tsx";
import { More, useLimit } from "../../widgets/more.tsx";
import { Section } from "../../widgets/section.tsx";
import { SymbolName } from "../../widgets/symbol-link.tsx";

export function WhatIfActions({ symbol }: { symbol: SymbolId }): ReactNode {
  const { cuts, leftOut } = useStore(({ whatIf }) => whatIf);
  const [limit, showMore] = useLimit(4);
  const choices = useQuery("whatIfChoices", symbol, limit);
  if (!choices || choices.leavable.length + choices.userCount === 0) return null;
  return (
    <Section title="What if…">
      <ul className="rows what-if-actions">
        {choices.leavable.length > 0 && (
          <li>
            <Button look="quiet" onPress={() => setWhatIf({ cuts, leftOut: [...leftOut, ...choices.leavable] })}>
              <Scissors aria-hidden /> Leave it out
            </Button>
          </li>
        )}
        {choices.users.map(({ user, cuts: more }) => (
          <li key={user.id}>
            <Button look="quiet" onPress={() => setWhatIf({ leftOut, cuts: [...cuts, ...more] })}>
              <Scissors aria-hidden />
              <span className="truncate">
                Cut its use in <SymbolName symbol={user} />
              </span>
            </Button>
          </li>
        ))}
      </ul>
      <More shown={limit} total={choices.userCount} onMore={showMore} />
    </Section>
  );
}
