import { lazy, type ReactNode, Suspense, useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { WhatIfBanner } from "../explain/what-if-banner.tsx";
import { type View, VIEWS } from "../state/choices.ts";
import { showView, useStore } from "../state/store.ts";
import { ViewToolsSlot } from "../widgets/view-tools.tsx";

const PANELS = {
  graph: lazy(async () => ({ default: (await import("../graph/graph-view.tsx")).GraphView })),
  modules: lazy(async () => ({ default: (await import("../modules/modules-view.tsx")).ModulesView })),
  duplicates: lazy(async () => ({ default: (await import("../explain/duplicates-view.tsx")).DuplicatesView })),
  compare: lazy(async () => ({ default: (await import("../explain/compare-view.tsx")).CompareView })),
};

export function Views(): ReactNode {
  const view = useStore((state) => state.view);
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  const Panel = PANELS[view];
  return (
    <Tabs className="views" selectedKey={view} onSelectionChange={(key) => showView(key as View)}>
      <div className="views-header">
        <TabList aria-label="Views">
          {Object.entries(VIEWS).map(([id, label]) => (
            <Tab key={id} id={id}>
              {label}
            </Tab>
          ))}
        </TabList>
        <div className="view-tools" ref={setSlot} />
      </div>
      <WhatIfBanner />
      <TabPanel key={view} id={view} className="view">
        <ViewToolsSlot value={slot}>
          <Suspense>
            <Panel />
          </Suspense>
        </ViewToolsSlot>
      </TabPanel>
    </Tabs>
  );
}
