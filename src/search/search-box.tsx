import "./search.css";
import { Search } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { formatCount } from "../../core/explain/words/format.ts";
import type { Found } from "../../core/views/search.ts";
import { whenSplit } from "../state/splitting.ts";
import { select, showError } from "../state/store.ts";
import { ask, useQuery } from "../state/use-query.ts";
import { ImageName } from "../widgets/chips.tsx";
import { useLimit } from "../widgets/more.tsx";
import { SymbolName } from "../widgets/symbol-link.tsx";

export function SearchBox(): ReactNode {
  const [query, setQuery] = useState("");
  const [limit, showMore] = useLimit(12);
  const found = useQuery("search", query, limit);
  const [isOpen, setOpen] = useState(false);
  const [cursor, setCursor] = useState(0);
  const hits = found?.hits ?? [];
  const isListed = isOpen && !!query.trim() && !!found?.query.trim();

  const change = (text: string): void => {
    setQuery(text);
    setCursor(0);
    setOpen(true);
  };
  const choose = (index: number, among = found!): void => {
    setCursor(index);
    setOpen(false);
    select(among.hits[index].selection, among.splitId);
  };
  // Enter may come before the answer to what was typed, so it asks for itself. Pressed again, it goes to the next hit.
  const chooseByKey = (among: Found): void => {
    if (among.hits.length > 0) choose((isOpen ? cursor : cursor + 1) % among.hits.length, among);
  };

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.key === "Enter")
      whenSplit()
        .then(() => ask("search", query, limit))
        .then(chooseByKey, showError);
    else if (event.key === "Escape") event.currentTarget.blur();
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const next = Math.max(0, Math.min(hits.length - 1, cursor + (event.key === "ArrowUp" ? -1 : 1)));
      if (next === hits.length - 1 && hits.length < (found?.total ?? 0)) showMore();
      setOpen(true);
      setCursor(next);
      document.getElementById(`hit-${next}`)?.scrollIntoView({ block: "nearest" });
    } else return;
    event.preventDefault();
  };

  return (
    <div className="search">
      <Search aria-hidden />
      <input
        id="search"
        className="field"
        type="search"
        aria-label="Search"
        aria-autocomplete="list"
        aria-controls={isListed && hits.length > 0 ? "hits" : undefined}
        aria-activedescendant={isListed && hits[cursor] ? `hit-${cursor}` : undefined}
        placeholder="Search or paste an error"
        autoComplete="off"
        spellCheck={false}
        value={query.replace(/[\r\n]+/g, " ")}
        onChange={({ target }) => change(target.value)}
        onPaste={(event) => {
          // The field would drop the line breaks, which tell where a wrapped name goes on.
          const text = event.clipboardData.getData("text/plain");
          if (!text.trim().includes("\n")) return;
          event.preventDefault();
          change(text);
        }}
        onFocus={({ target }) => {
          target.select();
          // The first search reads every name, which can be done while the user types.
          if (found) void ask("search", "x", 0);
          setOpen(true);
        }}
        onClick={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      {!query && <kbd aria-hidden>/</kbd>}
      {isListed && found && (
        <div className="popover hits" onMouseDown={(event) => event.preventDefault()}>
          <p className="caption" aria-live="polite">
            {found.heading}
          </p>
          {hits.length > 0 && (
            <ul id="hits" role="listbox" aria-label="Matches">
              {hits.map(({ name, image, caption }, index) => (
                <li
                  key={index}
                  id={`hit-${index}`}
                  className="row"
                  role="option"
                  aria-selected={index === cursor}
                  onClick={() => choose(index)}
                >
                  <span className="truncate">{image ? <ImageName image={image} /> : <SymbolName symbol={name} />}</span>{" "}
                  <span className="caption number push">{caption}</span>
                </li>
              ))}
            </ul>
          )}
          {found.total > hits.length && (
            <button className="link" tabIndex={-1} onClick={showMore}>
              {formatCount(found.total - hits.length)} more
            </button>
          )}
        </div>
      )}
    </div>
  );
}
