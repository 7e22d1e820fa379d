import { ImageDown, Maximize, Minus, Palette, Plus } from "lucide-react";
import { type ReactNode, type RefObject, useEffect } from "react";
import { dotOf } from "../../core/overview/dot.ts";
import type { Colouring } from "../../core/overview/picture.ts";
import type { Drawing } from "../../core/views/graph.ts";
import { showError, useStore } from "../state/store.ts";
import { moveInTab } from "../state/tab-place.ts";
import { colourOf } from "../theme/palette.ts";
import { IconButton } from "../widgets/button.tsx";
import { isShortcut } from "../widgets/keyboard.ts";
import { Menu, type MenuChoice } from "../widgets/menu.tsx";
import { saveFile } from "../widgets/save-file.ts";
import { ViewTools } from "../widgets/view-tools.tsx";
import type { CanvasHandle } from "./canvas.tsx";
import { goBackTo } from "./graph-state.ts";

const COLOURINGS: readonly MenuChoice<Colouring>[] = [
  { id: "image", label: "Image", detail: "The images that hold each symbol" },
  { id: "family", label: "Family", detail: "The kernel templates that reach it" },
  { id: "source", label: "Source", detail: "The source files whose kernels reach it" },
  { id: "copies", label: "Copies", detail: "How often it is copied" },
  { id: "kind", label: "Kind", detail: "Kernel, function, variable or declaration" },
];

const EXPORTS: readonly MenuChoice<"png" | "dot">[] = [
  { id: "png", label: "PNG picture" },
  { id: "dot", label: "DOT for Graphviz" },
];

const ZOOM_STEP = 1.3;

interface GraphToolsProps {
  readonly drawing: Drawing;
  readonly canvas: RefObject<CanvasHandle | null>;
}

export function GraphTools({ drawing: { picture, title }, canvas }: GraphToolsProps): ReactNode {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!isShortcut(event)) return;
      const [{ key }, { selection, problem, crumbs }] = [event, useStore.getState()];
      if (key === "0") canvas.current?.fit();
      else if (key === "+" || key === "=") canvas.current?.zoomBy(ZOOM_STEP);
      else if (key === "-") canvas.current?.zoomBy(1 / ZOOM_STEP);
      else if (key === "Escape" && !selection && !problem) goBackTo(crumbs.length - 2);
    };
    // Capturing sees a selection or an error before Escape clears it, so that one press undoes one thing.
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [canvas]);

  async function save(format: "png" | "dot"): Promise<void> {
    const file =
      format === "png" ? await canvas.current?.toPng() : new Blob([dotOf(picture, (hue) => colourOf(hue).fill)]);
    if (file) saveFile(`${title.replace(/^.*[/\\]|\.\w+$/g, "")}-graph.${format}`, file);
  }

  return (
    <ViewTools>
      {!picture.headline && (
        <Menu
          items={COLOURINGS}
          value={picture.colouring}
          onChoose={(colouring) => moveInTab({ colouring })}
          trigger={<IconButton icon={Palette} label="Colour by" />}
        />
      )}
      <IconButton icon={Minus} label="Zoom out" onPress={() => canvas.current?.zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon={Plus} label="Zoom in" onPress={() => canvas.current?.zoomBy(ZOOM_STEP)} />
      <IconButton icon={Maximize} label="Fit" onPress={() => canvas.current?.fit()} />
      <Menu
        items={EXPORTS}
        onChoose={(format) => save(format).catch(showError)}
        trigger={<IconButton icon={ImageDown} label="Export graph" />}
      />
    </ViewTools>
  );
}
