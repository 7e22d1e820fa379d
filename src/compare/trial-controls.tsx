import "../widgets/fields.css";
import { FileText, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LaunchLog } from "../../core/explain/compare/launch-log.ts";
import { RECORD_COMMAND } from "../../core/explain/compare/trace.ts";
import { counted, formatCount } from "../../core/explain/words/format.ts";
import type { Requirement } from "../../core/split/split.ts";
import { DEVICE_NAMES, lacks } from "../../core/split/sycl/devices.ts";
import { showError } from "../state/store.ts";
import { changeTrial, openLaunchLog, setLaunchLog, tickedLog, useTrial } from "../state/trial.ts";
import { useQuery } from "../state/use-query.ts";
import { IconButton, LinkButton } from "../widgets/button.tsx";
import { FilePicker } from "../widgets/file-picker.tsx";
import { FilterBox } from "../widgets/filter-box.tsx";
import { More, useLimit } from "../widgets/more.tsx";
import { SymbolName } from "../widgets/symbol-link.tsx";

function openPicked([file]: File[]): void {
  if (file) openLaunchLog(file, file.name).catch(showError);
}

interface LaunchBarProps {
  readonly log: LaunchLog | undefined;
  readonly launchedCount: number;
  readonly kernelCount: number;
}

/** Which kernels a run launches: those of a log, or those that are ticked. */
export function LaunchBar({ log, launchedCount, kernelCount }: LaunchBarProps): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const isRead = log !== undefined && !log.isTicked;
  return (
    <>
      <header className="row launch-bar">
        {isRead ? (
          <>
            <span className="log-name boxed row">
              <FileText aria-hidden /> <span className="truncate">{log.title}</span>
              <IconButton icon={X} label="Close the log" onPress={() => setLaunchLog(undefined)} />
            </span>
            <p className="words" role="status" aria-label="Launch log">
              <b>
                {formatCount(launchedCount)} of {counted(kernelCount, "kernel")}
              </b>{" "}
              {launchedCount === 1 ? "is" : "are"} launched.{" "}
              {log.notFound.length === 0
                ? "Every name in the log is in this build."
                : `Not found in this build: ${counted(log.notFound.length, "name")}.`}
            </p>
            <span className="push">
              <LinkButton aria-expanded={isEditing} onPress={() => setEditing(!isEditing)}>
                Edit
              </LinkButton>
            </span>
          </>
        ) : (
          <>
            <FilePicker className="button outline" onPick={openPicked}>
              <FileText aria-hidden /> Add a launch log
            </FilePicker>
            <p className="caption">
              Record one with <code>{RECORD_COMMAND}</code>, paste kernel names, or tick them.
            </p>
          </>
        )}
      </header>
      {(!isRead || isEditing) && <KernelTicks launched={log?.kernels ?? []} />}
    </>
  );
}

/** Up to this many are all shown. Of more, a few stand for the rest until the user filters. */
const FEW_KERNELS = 8;

function Tick({ isOn, onChange, children }: { isOn: boolean; onChange: () => void; children: ReactNode }): ReactNode {
  return (
    <label className="tick">
      <input type="checkbox" checked={isOn} onChange={onChange} />
      <span className="truncate">{children}</span>
    </label>
  );
}

function KernelTicks({ launched }: { launched: readonly string[] }): ReactNode {
  const [filter, setFilter] = useState("");
  const [limit, showMore] = useLimit(FEW_KERNELS);
  const { rows: found = [], total = 0 } = useQuery("kernelsToTick", launched, filter, limit) ?? {};
  const isBrief = !filter && total > FEW_KERNELS && limit === FEW_KERNELS;
  const ticked = new Set(launched);
  const shown = isBrief ? found.filter(({ name }, index) => index < 3 || ticked.has(name)) : found;
  const toggle = (name: string): void =>
    setLaunchLog(tickedLog(ticked.has(name) ? launched.filter((other) => other !== name) : [...launched, name]));
  return (
    <div className="ticks" role="group" aria-label="Kernels to launch">
      <h3>Kernels to launch</h3>
      <div>
        {(filter || total > FEW_KERNELS) && <FilterBox label="Filter kernels" value={filter} onChange={setFilter} />}
        {shown.map(({ name, symbol }) => (
          <Tick key={name} isOn={ticked.has(name)} onChange={() => toggle(name)}>
            <SymbolName symbol={symbol} />
          </Tick>
        ))}
        <More shown={shown.length} total={total} onMore={showMore} />
      </div>
    </div>
  );
}

/** Choosing a device by name sets the ticks, which can then be changed by hand. */
export function DeviceTicks({ features }: { features: readonly Requirement[] }): ReactNode {
  const { device, missing } = useTrial();
  if (features.length === 0) return null;
  const choose = (name: string): void =>
    changeTrial({
      device: name,
      missing: features.filter((feature) => lacks(name, feature)).map(({ label }) => label),
    });
  const toggle = (label: string): void =>
    changeTrial({
      device: "",
      missing: missing.includes(label) ? missing.filter((other) => other !== label) : [...missing, label],
    });
  return (
    <div className="ticks" role="group" aria-label="The device has">
      <h3>The device has</h3>
      <div>
        <select className="field" aria-label="Device" value={device} onChange={({ target }) => choose(target.value)}>
          <option value="">Choose by name…</option>
          {DEVICE_NAMES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {features.map(({ label }) => (
          <Tick key={label} isOn={!missing.includes(label)} onChange={() => toggle(label)}>
            {label}
          </Tick>
        ))}
      </div>
    </div>
  );
}
