import { expect, test, vi } from "vitest";
import { useStore } from "../state/store.ts";
import { KEYS } from "./keys.ts";

vi.mock("../theme/theme.ts", () => ({}));

test.each(["4", "e"])("the key %s changes the settings only while its control is enabled", (key) => {
  const { run } = KEYS.Split.find((binding) => binding.key === key);
  const { settings } = useStore.getInitialState();

  useStore.setState({ settings, shown: { input: { canSplit: false } } });
  run();
  expect(useStore.getState().settings).toEqual(settings);

  useStore.setState({ shown: { input: { canSplit: true } } });
  run();
  expect(useStore.getState().settings).not.toEqual(settings);
});
