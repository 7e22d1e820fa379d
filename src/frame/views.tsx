import { type ReactNode, useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { Notices } from "../open/notices.tsx";
import { showView, useStore } from "../state/store.ts";
import { type View, VIEWS } from "../state/views.ts";
import { WhatIfBanner } from "../what-if/what-if.tsx";
import { onDemand } from "../widgets/on-demand.tsx";
import { ViewToolsSlot } from "../widgets/view-tools.tsx";
import { Guard } from "./messages.tsx";

const PANELS = {
  graph: onDemand(async () => (await import("../graph/graph-view.tsx")).GraphView),
  modules: onDemand(async () => (await import("../modules/modules-view.tsx")).ModulesView),
  size: onDemand(async () => (await import("../size/size-view.tsx")).SizeView),
  duplicates: onDemand(async () => (await import("../duplicates/duplicates-view.tsx")).DuplicatesView),
  compare: onDemand(async () => (await import("../compare/compare-view.tsx")).CompareView),
  changes: onDemand(async () => (await import("../changes/changes-view.tsx")).ChangesView),
  code: onDemand(async () => (await import("../code/code-viewer.tsx")).CodeView),
};

const Stepper = onDemand(async () => (await import("../stepper/stepper.tsx")).Stepper);

/** Apart from the tabs, so that a step does not draw them again. */
function StepperSlot(): ReactNode {
  const stepping = useStore((state) => state.stepping);
  return stepping && <Stepper {...stepping} />;
}

export function Views(): ReactNode {
  const view = useStore((state) => state.view);
  const hasBase = useStore((state) => state.base !== undefined);
  const tabs = Object.entries(VIEWS).filter(([id]) => id !== "changes" || hasBase);
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  const Panel = PANELS[view];
  return (
    <Tabs className="views pane" selectedKey={view} onSelectionChange={(key) => showView(key as View)}>
      <div className="views-header">
        <TabList aria-label="Views">
          {tabs.map(([id, { label }]) => (
            <Tab key={id} id={id}>
              {label}
            </Tab>
          ))}
        </TabList>
        <div className="view-tools row push" ref={setSlot} />
      </div>
      <Notices />
      <WhatIfBanner />
      <TabPanel key={view} id={view} className="view">
        <ViewToolsSlot value={slot}>
          <Guard>
            <Panel />
          </Guard>
        </ViewToolsSlot>
      </TabPanel>
      <StepperSlot />
    </Tabs>
  );
}
