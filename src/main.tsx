import "./theme/theme.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./frame/app.tsx";
import { followAddress } from "./frame/history.ts";
import { listenForKeys } from "./frame/keys.ts";
import { watchBase } from "./state/base.ts";
import { keepSplitting } from "./state/splitting.ts";

keepSplitting();
watchBase();
followAddress();
listenForKeys();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
