import "./theme/theme.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { followAddress } from "./frame/address.ts";
import { App } from "./frame/app.tsx";
import { listenForKeys } from "./frame/keys.ts";
import { keepSplitting } from "./state/splitting.ts";

keepSplitting();
followAddress();
listenForKeys();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
