import type { ReactNode } from "react";
import type { KeyComparison } from "../../core/explain/apart.ts";

/** Two keys side by side, with the fields that differ marked. */
export function KeyTable({
  fields,
  headings,
}: {
  fields: KeyComparison["fields"];
  headings: readonly ReactNode[];
}): ReactNode {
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
