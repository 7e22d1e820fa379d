import type { ReactNode } from "react";

export function WhatIfBanner(): ReactNode {
  return null;
}
