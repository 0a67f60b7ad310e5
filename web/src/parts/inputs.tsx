import { type ComponentProps, type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  /** Values, or pairs of a value and its words. */
  options: readonly (T | readonly [T, string])[];
  onChange(value: T): void;
  className?: string;
}

/** A menu that acts on a click or on Enter. Arrow keys and letters only move through it. */
export function Choice<T extends string>({ label, value, options, onChange, className }: ChoiceProps<T>): ReactElement {
  const pairs = options.map((option) => (typeof option === "string" ? ([option, option] as const) : option));
  // A value that is not on offer must still be the one shown.
  if (!pairs.some(([one]) => one === value)) pairs.unshift([value, value]);
  const [held, setHeld] = useState<T>();
  // A closed menu changes within the very event of a key. An open one tells the page of no key.
  const isKeyed = useRef(false);
  const noteKey = (): void => {
    isKeyed.current = true;
    setTimeout(() => {
      isKeyed.current = false;
    });
  };
  const choose = (chosen: T): void => {
    setHeld(undefined);
    if (chosen !== value) onChange(chosen);
  };
  return (
    <select
      aria-label={label}
      className={`${className ?? ""} ${held !== undefined && held !== value ? "held" : ""}`}
      value={held ?? value}
      onChange={({ target }) => (isKeyed.current ? setHeld : choose)(target.value as T)}
      onKeyPress={({ key }) => key !== "Enter" && key !== " " && noteKey()}
      onKeyDown={(event) => {
        if (event.key === "Escape") setHeld(undefined);
        else if (/^(Arrow|Page|Home|End)/.test(event.key)) noteKey();
        else if (event.key === "Enter" && held !== undefined) {
          event.preventDefault();
          choose(held);
        }
      }}
      onPointerDown={() => setHeld(undefined)}
      onBlur={() => setHeld(undefined)}
    >
      {pairs.map(([one, words]) => (
        <option key={one} value={one}>
          {words}
        </option>
      ))}
    </select>
  );
}

interface EntryProps extends Pick<ComponentProps<"input">, "placeholder" | "title" | "list" | "inputMode"> {
  label: string;
  value: string;
  /** Wraps long text, and grows to show it all. */
  wraps?: boolean;
  /** Its change is stored, so it also takes effect when the box or the whole page goes away. */
  saves?: boolean;
  isInvalid?: boolean;
  onCommit(value: string): void;
  onType?(value: string): void;
}

/** A text box whose change takes effect on Enter or on leaving it. Escape takes the change back. */
export function Entry({ label, value, wraps, saves, isInvalid, onCommit, onType, ...rest }: EntryProps): ReactElement {
  // What was typed stays on show until the value itself changes, so that a refused change is not lost.
  const [draft, setDraft] = useState<{ text: string; isSent?: boolean }>();
  const [last, setLast] = useState(value);
  if (value !== last) {
    setLast(value);
    if (draft?.isSent) setDraft(undefined);
  }
  const commit = (): void => {
    if (!draft || draft.isSent) return;
    setDraft(draft.text === value ? undefined : { ...draft, isSent: true });
    if (draft.text !== value) onCommit(draft.text);
  };
  const onLeave = useRef(commit);
  onLeave.current = commit;
  useEffect(() => () => void (saves && onLeave.current()), [saves]);
  const Box = wraps ? "textarea" : "input";
  return (
    <Box
      {...rest}
      aria-label={label}
      aria-invalid={isInvalid}
      data-saves={saves}
      autoComplete="off"
      spellCheck={false}
      value={draft?.text ?? value}
      onChange={({ target }) => {
        setDraft({ text: target.value });
        onType?.(target.value);
      }}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === "Escape") setDraft(undefined);
        if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
        event.preventDefault();
        commit();
      }}
    />
  );
}

/** A caption over a control that already carries the same words as its label. */
export function Field({
  label,
  isWide,
  children,
}: {
  label: string;
  isWide?: boolean;
  children: ReactNode;
}): ReactElement {
  return (
    <div className={`field ${isWide ? "wide" : ""}`}>
      <span aria-hidden>{label}</span>
      {children}
    </div>
  );
}
