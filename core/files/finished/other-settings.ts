import { MODE_LABELS, type Settings, type Switch, SWITCHES } from "../../split/settings.ts";
import { DEVICE_NAMES } from "../../split/sycl/devices.ts";
import { TOOLS, withSwitch } from "../../split/tools.ts";
import type { ImageFiles } from "../opened.ts";
import { propertyOf } from "./finished.ts";

export interface OtherSettings {
  readonly settings: Settings;
  /** The change, as the page and the command line call it: `Per kernel (--mode kernel)`. */
  readonly words: string;
}

/** The settings that a real tool may have had instead, in rounds from the smallest change up. */
export function otherSettings(settings: Settings, real: readonly ImageFiles[]): OtherSettings[][] {
  const tool = TOOLS[settings.tool];
  // The images name the device that they were made for, so that needs no search.
  const target = real.map((file) => propertyOf(file, "device requirements", "compile_target")).find(Boolean);
  const named = typeof target === "object" ? new TextDecoder().decode(target.bytes.subarray(0, target.bits / 8)) : "";
  const base =
    tool.reads?.includes("device") && DEVICE_NAMES.includes(named) ? { ...settings, device: named } : settings;

  const inOtherModes = (from: Settings): Settings[] =>
    tool.modes.flatMap(({ mode }) => (mode === from.mode ? [] : { ...from, mode }));
  const toggled = tool.switches
    .filter((name) => "changesImages" in SWITCHES[name])
    .map((name) => ({ ...base, switches: withSwitch(base, name, !base.switches.includes(name)) }));
  const rounds = [
    base.device === settings.device ? [] : [base],
    inOtherModes(base),
    toggled,
    toggled.flatMap(inOtherModes),
  ];
  return rounds.map((round) => round.map((other) => ({ settings: other, words: changeInWords(settings, other) })));
}

function changeInWords(from: Settings, { mode, switches, device }: Settings): string {
  const toggled = (Object.keys(SWITCHES) as Switch[]).filter(
    (it) => switches.includes(it) !== from.switches.includes(it),
  );
  return [
    mode !== from.mode && `${MODE_LABELS[mode]} (--mode ${mode})`,
    ...toggled.map((name) => {
      const { label, flag } = SWITCHES[name];
      return switches.includes(name) ? `"${label}" on (--${flag})` : `"${label}" off (--no-${flag})`;
    }),
    device !== from.device && `the device ${device} (--device ${device})`,
  ]
    .filter(Boolean)
    .join(" and ");
}
