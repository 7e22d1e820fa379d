/** The exit code by which the stand-in asks its script to run the real tool on the whole command line. */
export const HANDED_OVER = 75;

/** Its message follows "because". Without one, the real tool has the only word. */
export class HandOver extends Error {}
