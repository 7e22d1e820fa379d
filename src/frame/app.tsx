import type { ReactNode } from "react";
import { Views } from "./views.tsx";

export function App(): ReactNode {
  return <Views />;
}
