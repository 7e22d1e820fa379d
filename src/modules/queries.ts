import type { Session } from "../worker/session.ts";

export function imageCount({ split }: Session): number {
  return split.images.length;
}
