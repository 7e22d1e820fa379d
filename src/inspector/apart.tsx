import "../widgets/fields.css";
import "../widgets/menu.css";
import { type ReactNode, useState } from "react";
import { ComboBox, Input, ListBox, ListBoxItem, Popover } from "react-aria-components";
import type { KeyComparison } from "../../core/explain/apart.ts";
import { formatCount } from "../../core/explain/words/format.ts";
import type { SymbolId } from "../../core/module/module.ts";
import { useQuery, useQueryOnRequest } from "../state/use-query.ts";
import { describeImage, ImageChip } from "../widgets/chips.tsx";
import { Menu } from "../widgets/menu.tsx";
import { Section } from "../widgets/section.tsx";
import { SymbolName } from "../widgets/symbol-link.tsx";
import { Paragraph } from "../widgets/words.tsx";

export function WhyApart({ image }: { image: number }): ReactNode {
  const [chosen, choose] = useState<number>();
  const comparison = useQuery("imageApart", image, chosen);
  const [others, askForOthers] = useQueryOnRequest("otherImages", image);
  if (!comparison) return null;
  const { verdict, fields, images } = comparison;
  const items = (others ?? [images[1]]).map((one) => ({
    id: one.index,
    label: `image ${one.chip}`,
    detail: describeImage(one),
  }));
  const chips = images.map((one) => <ImageChip key={one.index} image={one} />);
  const menu = images[1].index !== image && (
    <Menu label="From" items={items} value={images[1].index} onChoose={choose} onOpen={askForOthers} />
  );
  return (
    <Section title={menu ? "Why is it apart?" : "Why is there one image?"} aside={menu}>
      <Paragraph sentence={verdict} />
      <KeyTable fields={fields} headings={chips} />
    </Section>
  );
}

export function ApartOrTogether({ symbol }: { symbol: SymbolId }): ReactNode {
  const [chosen, choose] = useState<SymbolId>();
  const comparison = useQuery("entryPointApart", symbol, chosen);
  if (!comparison) return null;
  return (
    <Section title="Apart or together?">
      <Paragraph sentence={comparison.verdict} />
      <KeyTable fields={comparison.fields} headings={comparison.pair.map(({ label }) => label)} />
      <EntryPointPicker onChoose={choose} />
    </Section>
  );
}

/** Two keys side by side, with the fields that differ marked. */
function KeyTable({ fields, headings }: { fields: KeyComparison["fields"]; headings: ReactNode[] }): ReactNode {
  if (fields.length === 0) return null;
  return (
    <table className="key-table" aria-label="Keys">
      <thead>
        <tr>
          <td />
          <th scope="col">{headings[0]}</th>
          <th scope="col">{headings[1]}</th>
        </tr>
      </thead>
      <tbody>
        {fields.map(({ label, values: [first, second] }) => (
          <tr key={label} className={first === second ? undefined : "differs"}>
            <th scope="row">{label}</th>
            <td>{first}</td>
            <td>{second}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function EntryPointPicker({ onChoose }: { onChoose: (symbol: SymbolId) => void }): ReactNode {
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
      aria-label="Compare with another kernel"
      menuTrigger="focus"
      allowsEmptyCollection
      items={found?.rows ?? []}
      inputValue={filter}
      onInputChange={setFilter}
      value={null}
      onChange={choose}
    >
      <Input className="field" placeholder="Compare with another kernel…" />
      <Popover className="popover" offset={4}>
        <ListBox
          className="picker"
          items={found?.rows ?? []}
          renderEmptyState={() => <p className="dim">No such kernel</p>}
        >
          {(symbol) => (
            <ListBoxItem className="truncate" textValue={symbol.label}>
              <SymbolName symbol={symbol} />
            </ListBoxItem>
          )}
        </ListBox>
        {found && found.total > found.rows.length && (
          <p className="more dim">{formatCount(found.total - found.rows.length)} more. Type to narrow them.</p>
        )}
      </Popover>
    </ComboBox>
  );
}
