import type { ReactNode } from "react";
import { Dialog } from "../widgets/dialog.tsx";
import { KEYS } from "./keys.ts";

export function KeysDialog(): ReactNode {
  return (
    <Dialog title="Keys">
      <div className="keys">
        {Object.entries(KEYS).map(([title, bindings]) => (
          <div key={title}>
            <h3>{title}</h3>
            <ul className="rows prose">
              {bindings.map(({ key, does }) => (
                <li key={key}>
                  {does}{" "}
                  <span className="push">
                    {key.split(" ").map((cap) => (
                      <kbd key={cap}>{cap}</kbd>
                    ))}
                  </span>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      <p className="caption">
        Your files never leave this computer.{" "}
        <a className="link" href="notices.txt" target="_blank">
          Licences of the libraries inside
        </a>
      </p>
    </Dialog>
  );
}
