import "./modules.css";
import type { ReactNode } from "react";
import { useQuery } from "../state/use-query.ts";
import { Empty } from "../widgets/section.tsx";
import { ImageMap } from "./image-map.tsx";
import { Lanes } from "./lanes.tsx";

export function ModulesView(): ReactNode {
  const modules = useQuery("modules", innerWidth < 1400 ? 4 : 5);
  if (!modules) return null;
  if ("tiles" in modules) return <ImageMap {...modules} />;
  if (modules.lanes.length > 0) return <Lanes lanes={modules.lanes} />;
  return (
    <Empty title="No images">
      <p>This tool finds no entry point here, so it writes nothing.</p>
    </Empty>
  );
}
