const UNITS = ["B", "kB", "MB", "GB", "TB"];
/** Made on first use, since loading its locale takes milliseconds. */
let grouped: Intl.NumberFormat | undefined;

/** For example `384 B`, `14.9 kB` or `335 MB`. */
export function formatBytes(bytes: number): string {
  let [value, unit] = [bytes, 0];
  for (; Math.abs(value) >= 999.5 && unit < UNITS.length - 1; unit++) value /= 1000;
  return `${value.toFixed(unit === 0 || Math.abs(value) >= 99.95 ? 0 : 1)} ${UNITS[unit]}`;
}

/** Bytes as shipped. */
export interface Size {
  readonly total: number;
  /** They are read from a shipped image, and not counted from IR. */
  readonly exact: boolean;
}

/** A counted size starts with a tilde. */
export function formatSize({ total, exact }: Size): string {
  return (exact || total === 0 ? "" : "~") + formatBytes(total);
}

export function formatCount(count: number): string {
  return (grouped ??= new Intl.NumberFormat("en-US")).format(count);
}

export const signOf = (change: number): string => (change > 0 ? "+" : change < 0 ? "−" : "");

/** For example `1 image` or `13,053 images`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** A fraction such as `46%`. Only nothing is `0%`, and only all is `100%`. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.01) return "<1%";
  return `${share < 1 ? Math.min(99, Math.round(100 * share)) : Math.round(100 * share)}%`;
}

/** For example `×1`, `×1.5` or `×14`. */
export function formatFactor(factor: number): string {
  return `×${Number(factor.toFixed(factor < 2 ? 1 : 0))}`;
}
