import "../widgets/fields.css";
import "../widgets/menu.css";
import { type ReactNode, useState } from "react";
import { ComboBox, Input, ListBox, ListBoxItem, Popover } from "react-aria-components";
import type { SymbolId } from "../../core/module/module.ts";
import { useQuery } from "../state/use-query.ts";
import { SymbolName } from "../widgets/symbol-link.tsx";

export function EntryPointPicker({
  label,
  onChoose,
}: {
  label: string;
  onChoose: (symbol: SymbolId) => void;
}): ReactNode {
  const [filter, setFilter] = useState("");
  const found = useQuery("entryPoints", filter, 30);
  const choose = (key: string | number | null): void => {
    if (typeof key !== "number") return;
    onChoose(key);
    setFilter("");
  };
  return (
    <ComboBox
      className="stack"
      aria-label={label}
      menuTrigger="focus"
      allowsEmptyCollection
      items={found?.shown ?? []}
      inputValue={filter}
      onInputChange={setFilter}
      value={null}
      onChange={choose}
    >
      <Input className="field" placeholder={`${label}…`} />
      <Popover className="popover" offset={4}>
        <ListBox
          className="picker"
          items={found?.shown ?? []}
          renderEmptyState={() => <p className="dim">No such kernel</p>}
        >
          {(symbol) => (
            <ListBoxItem className="truncate" textValue={symbol.label}>
              <SymbolName symbol={symbol} />
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}
