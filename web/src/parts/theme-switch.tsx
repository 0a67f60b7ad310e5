import { Moon, Sun } from "lucide-react";
import { type ReactElement, useLayoutEffect, useSyncExternalStore } from "react";

const KEY = "catatqa-theme";
const systemTheme = (): string => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

/** The theme that was chosen, or "" for the system's. */
export function useTheme(): string {
  return useSyncExternalStore(subscribe, () => localStorage.getItem(KEY) ?? "");
}

function subscribe(onChange: () => void): () => void {
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}

function setChosen(theme: string): void {
  localStorage.setItem(KEY, theme);
  // The browser tells only the other tabs.
  dispatchEvent(new Event("storage"));
}

/** Follows the system until it is used, and again whenever the choice agrees with the system. */
export function ThemeSwitch(): ReactElement {
  const chosen = useTheme();
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen;
  }, [chosen]);
  const other = (chosen || systemTheme()) === "dark" ? "light" : "dark";
  const label = `Use the ${other} theme`;
  return (
    <button
      type="button"
      className="icon"
      aria-label={label}
      title={label}
      onClick={() => setChosen(other === systemTheme() ? "" : other)}
    >
      {other === "dark" ? <Moon /> : <Sun />}
    </button>
  );
}
