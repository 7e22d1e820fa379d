import { type ComponentType, type ReactNode, useEffect, useState } from "react";

/** A component whose script loads when it is first shown. React's `lazy` would hold it back for 300 ms once it has. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function OnDemand(props: Props): ReactNode {
    const [{ Component, error }, setState] = useState<{ Component?: typeof loaded; error?: Error }>({
      Component: loaded,
    });
    useEffect(() => {
      if (Component) return;
      load().then(
        (component) => setState({ Component: (loaded = component) }),
        (failure: Error) => setState({ error: failure }),
      );
    }, [Component]);
    if (error) throw error;
    return Component ? <Component {...props} /> : <div aria-busy hidden />;
  };
}
