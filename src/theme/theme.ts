import { create } from "zustand";
import { persist } from "zustand/middleware";

export type ThemeChoice = "system" | "light" | "dark";

interface ThemeState {
  readonly choice: ThemeChoice;
  /** What the choice comes to. When it changes, the CSS variables already have their new values. */
  readonly theme: "light" | "dark";
}

export const useTheme = create<ThemeState>()(
  persist((): ThemeState => ({ choice: "system", theme: "light" }), { name: "splitscope-theme" }),
);

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function chooseTheme(choice: ThemeChoice): void {
  const theme = choice !== "system" ? choice : systemIsDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme;
  useTheme.setState({ choice, theme });
}

const followChoice = (): void => chooseTheme(useTheme.getState().choice);
systemIsDark.addEventListener("change", followChoice);
followChoice();
