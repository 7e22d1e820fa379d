import { ChevronDown, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { openPicker } from "../open/picked-files.ts";
import { ownSource } from "../open/sources.ts";
import { setBase } from "../state/base.ts";
import { showView, useStore } from "../state/store.ts";
import { Button } from "../widgets/button.tsx";
import { Menu } from "../widgets/menu.tsx";
import type { PickedFile } from "../worker/read-files.ts";

interface BuildMenuProps {
  /** Such as `earlier build`. */
  readonly side: string;
  readonly trigger: ReactNode;
  readonly detail?: string;
  readonly onPick: (files: readonly PickedFile[]) => void;
}

/** Picks the files or the folder of one of the two builds. */
function BuildMenu({ side, trigger, detail, onPick }: BuildMenuProps): ReactNode {
  const items = [
    { id: "files", label: `Files of the ${side}…`, detail },
    { id: "folder", label: `Folder of the ${side}…` },
  ];
  return <Menu trigger={trigger} items={items} onChoose={(id) => openPicker(id === "folder", onPick)} />;
}

export function compareWith(files: readonly PickedFile[]): void {
  const choices = { like: useStore.getState().shown?.input };
  void setBase({ ...ownSource(files), choices }).then((isSet) => isSet && showView("changes"));
}

/** Stands beside the title of the one build that is open. */
export function AddBuild(): ReactNode {
  const trigger = (
    <Button look="quiet" aria-label="Second build">
      <Plus aria-hidden /> <span className="roomy-only">Second build</span>
    </Button>
  );
  const detail = "See which kernels changed, what grew, and what newly needs fp64.";
  return <BuildMenu side="earlier build" trigger={trigger} detail={detail} onPick={compareWith} />;
}

export function BuildChoice({ title, ...props }: Omit<BuildMenuProps, "trigger"> & { title: string }): ReactNode {
  const trigger = (
    <Button aria-label={`${title}, the ${props.side}`}>
      <span className="truncate">{title}</span> <ChevronDown aria-hidden />
    </Button>
  );
  return <BuildMenu {...props} trigger={trigger} />;
}
