import { type ComponentProps, type ReactElement, type ReactNode, useState } from "react";

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  /** Values, or pairs of a value and its words. */
  options: readonly (T | readonly [T, string])[];
  onChange(value: T): void;
  className?: string;
}

export function Choice<T extends string>({ label, value, options, onChange, className }: ChoiceProps<T>): ReactElement {
  const pairs = options.map((option) => (typeof option === "string" ? ([option, option] as const) : option));
  // A value that is not on offer must still be the one shown.
  if (!pairs.some(([one]) => one === value)) pairs.unshift([value, value]);
  return (
    <select
      aria-label={label}
      className={className}
      value={value}
      onChange={(event) => onChange(event.target.value as T)}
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
  onCommit(value: string): void;
  onType?(value: string): void;
}

/** A text box whose change takes effect on Enter or on leaving it. Escape takes the change back. */
export function Entry({ label, value, wraps, onCommit, onType, ...rest }: EntryProps): ReactElement {
  // What was typed stays on show until the value itself changes, so that a refused change is not lost.
  const [draft, setDraft] = useState<{ text: string; isSent?: boolean }>();
  const [last, setLast] = useState(value);
  if (value !== last) {
    setLast(value);
    setDraft(undefined);
  }
  const commit = (): void => {
    if (!draft || draft.isSent) return;
    setDraft(draft.text === value ? undefined : { ...draft, isSent: true });
    if (draft.text !== value) onCommit(draft.text);
  };
  const Box = wraps ? "textarea" : "input";
  return (
    <Box
      {...rest}
      aria-label={label}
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
