import { Moon, Sun } from "lucide-react";
import { type ReactElement, useLayoutEffect, useState } from "react";

const KEY = "catatqa-theme";
const systemTheme = (): string => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

/** Follows the system until it is used, and again whenever the choice agrees with the system. */
export function ThemeSwitch(): ReactElement {
  const [chosen, setChosen] = useState(() => localStorage.getItem(KEY) ?? "");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen;
    localStorage.setItem(KEY, chosen);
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
