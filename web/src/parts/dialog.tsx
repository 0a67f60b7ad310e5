import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { Failure } from "./states.tsx";

interface DialogProps {
  title: string;
  /** The words of the button that does it. */
  action: string;
  isDangerous?: boolean;
  work?: { isPending: boolean; error: Error | null };
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** A question that must be answered before the page goes on. Escape cancels it. */
export function Dialog({ title, action, isDangerous, work, onSubmit, onClose, children }: DialogProps): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
    // The browser gives the focus back when a dialog is closed, but not when it is taken off the page.
    return () => opener?.focus();
  }, [opener]);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!work?.isPending) onSubmit();
        }}
      >
        <h2>{title}</h2>
        {children}
        <Failure error={work?.error} />
        <div className="actions">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" className={isDangerous ? "primary danger" : "primary"} aria-disabled={work?.isPending}>
            {action}
          </button>
        </div>
      </form>
    </dialog>
  );
}
