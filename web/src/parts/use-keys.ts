import { useEffect } from "react";

/** Single-key shortcuts, which rest while someone types. */
export function useKeys(actions: Record<string, () => void>): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isTyping = (event.target as Element).closest("input, textarea, select, dialog");
      const action = actions[event.key];
      if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      // A held key may move through a list, but must not pass verdicts.
      if (!event.repeat || /^([jk]|Arrow\w+)$/.test(event.key)) action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
