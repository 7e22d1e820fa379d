import "./fields.css";
import { ListFilter } from "lucide-react";
import type { ReactNode } from "react";

interface FilterBoxProps {
  readonly label: string;
  /** The label, unless given. */
  readonly placeholder?: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** Narrows a long list. Escape empties it. */
export function FilterBox({ label, placeholder = label, value, onChange }: FilterBoxProps): ReactNode {
  return (
    <span className="filter-box">
      <ListFilter aria-hidden />
      <input
        className="field"
        aria-label={label}
        placeholder={placeholder}
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Escape" || value === "") return;
          event.stopPropagation();
          onChange("");
        }}
      />
    </span>
  );
}
