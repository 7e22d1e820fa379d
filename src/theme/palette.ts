/** Okabe and Ito's hues, which stay apart under colour blindness. They repeat, so a number or letter goes with each. */
const HUES = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#F0E442"];

export interface Colour {
  readonly fill: string;
  /** For text on the fill. */
  readonly ink: string;
}

/** The colour of a category or kernel family in both themes; grey for none. */
export function colourOf(hue: number | undefined): Colour {
  if (hue === undefined) return { fill: "#A4A7B1", ink: "#101114" };
  return { fill: HUES[hue % HUES.length], ink: hue % HUES.length === 0 ? "#FFFFFF" : "#101114" };
}
