import "./theme/theme.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./frame/app.tsx";
import { followAddress } from "./frame/history.ts";
import { listenForKeys } from "./frame/keys.ts";
import { watchBase } from "./state/base.ts";
import { keepSplitting } from "./state/splitting.ts";

// The service worker adds this to load the page anew.
if (location.search === "?upgraded") history.replaceState(null, "", location.pathname + location.hash);

keepSplitting();
watchBase();
followAddress();
listenForKeys();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
