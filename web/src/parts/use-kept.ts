import { useState } from "react";

/** Text that is being typed, and that outlasts a reload or a closed tab. Undefined forgets it. `key` must not change. */
export function useKept(key: string): [string | undefined, (text: string | undefined) => void] {
  const stored = `catatqa-${key}`;
  const [text, setText] = useState(() => localStorage.getItem(stored) ?? undefined);
  const keep = (next: string | undefined): void => {
    setText(next);
    if (next === undefined) localStorage.removeItem(stored);
    else localStorage.setItem(stored, next);
  };
  return [text, keep];
}
