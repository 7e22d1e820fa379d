import "./fields.css";
import { type ReactNode, useId } from "react";
import type { MenuChoice } from "./menu.tsx";

interface SegmentsProps<Id> {
  readonly label: string;
  readonly items: readonly (MenuChoice<Id> & { readonly isDisabled?: boolean })[];
  readonly value: Id | undefined;
  readonly onChoose: (id: Id) => void;
}

/** A radio group in one row. An item's detail appears while it is pointed at or has the keyboard. */
export function Segments<Id extends string>({ label, items, value, onChoose }: SegmentsProps<Id>): ReactNode {
  const group = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {items.map(({ id, label, detail, isDisabled }) => (
        <div key={id}>
          <label className="covered">
            {label}
            <input
              type="radio"
              name={group}
              checked={id === value}
              disabled={isDisabled}
              aria-describedby={detail && group + id}
              onChange={() => onChoose(id)}
            />
          </label>
          {detail && (
            <span className="tooltip" id={group + id}>
              {detail}
            </span>
          )}
        </div>
      ))}
    </div>
  );
}

interface SwitchProps {
  readonly label: string;
  readonly isOn: boolean;
  readonly isDisabled?: boolean;
  readonly title?: string;
  readonly onChange: (isOn: boolean) => void;
}

export function Switch({ label, isOn, isDisabled, title, onChange }: SwitchProps): ReactNode {
  return (
    <label className="switch" title={title}>
      <input
        type="checkbox"
        role="switch"
        checked={isOn}
        disabled={isDisabled}
        onChange={({ target }) => onChange(target.checked)}
      />
      {label}
    </label>
  );
}
