import "./fields.css";
import { ListFilter } from "lucide-react";
import type { ReactNode } from "react";

interface FilterBoxProps {
  /** Its accessible name and its placeholder. */
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** Narrows a long list. Escape empties it. */
export function FilterBox({ label, value, onChange }: FilterBoxProps): ReactNode {
  return (
    <span className="filter-box">
      <ListFilter aria-hidden />
      <input
        className="field"
        aria-label={label}
        placeholder={label}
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
