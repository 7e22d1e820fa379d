import { type RefCallback, useCallback, useState } from "react";

export interface Dimensions {
  readonly width: number;
  readonly height: number;
}

/** The inner size of the element that gets the ref, once it has one. */
export function useSize(): [RefCallback<HTMLElement>, Dimensions | undefined] {
  const [size, setSize] = useState<Dimensions>();
  const ref = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width > 0) setSize({ width: contentRect.width, height: contentRect.height });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}
