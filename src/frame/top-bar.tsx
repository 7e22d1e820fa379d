import { Link2, Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../core/explain/words/format.ts";
import { AddBuild } from "../changes/build-menu.tsx";
import { DownloadAll } from "../download/download-all.tsx";
import { OpenControls } from "../open/open-controls.tsx";
import { PlaygroundMenu } from "../playground/playground-menu.tsx";
import { SearchBox } from "../search/search-box.tsx";
import { buildTitle } from "../state/base.ts";
import { REPORT_PAGE } from "../state/report-page.ts";
import { showDialog, useStore } from "../state/store.ts";
import { chooseTheme, useTheme } from "../theme/theme.ts";
import { Button, IconButton } from "../widgets/button.tsx";
import { Menu } from "../widgets/menu.tsx";

const THEMES = [
  { id: "system", label: "System", icon: Monitor },
  { id: "light", label: "Light", icon: Sun },
  { id: "dark", label: "Dark", icon: Moon },
] as const;

export function TopBar(): ReactNode {
  const input = useStore((state) => state.shown?.input);
  const against = useStore((state) => state.base?.title);
  const title = useStore(
    ({ shown, base }) =>
      shown && (base || shown.input.sent ? buildTitle(shown.source, shown.input) : shown.input.title),
  );
  const { choice, theme } = useTheme();
  const themeButton = <IconButton icon={THEMES.find(({ id }) => id === theme)!.icon} label="Theme" />;
  return (
    <div className="top-bar row">
      <h1>
        <svg viewBox="0 0 20 20" aria-hidden>
          <path d="M9 1a8 8 0 0 0 0 16z" fill="var(--text)" />
          <path d="M11 3a8 8 0 0 1 0 16z" fill="var(--edge)" />
        </svg>
        Splitscope
      </h1>
      {input && (
        <p className="input-title">
          <title>{`${input.title} · Splitscope`}</title>
          <span className="truncate" title={title}>
            {title}
          </span>{" "}
          {against && <span className="caption truncate">against {against} ·</span>}{" "}
          <span className="caption number">{counted(input.kernelCount, "kernel")}</span>
        </p>
      )}
      <div className="top-actions ways-in">
        {input && !against && <AddBuild />}
        <OpenControls />
        {!REPORT_PAGE && (
          <>
            <PlaygroundMenu />
            <Button id="learn" look="quiet" onPress={() => showDialog("lessons")}>
              Learn
            </Button>
          </>
        )}
      </div>
      <SearchBox />
      <div className="top-actions">
        <IconButton icon={Link2} label="Share" isDisabled={!input} onPress={() => showDialog("share")} />
        <Menu trigger={themeButton} items={THEMES} value={choice} onChoose={chooseTheme} />
      </div>
      <DownloadAll />
    </div>
  );
}
