import { X } from "lucide-react";
import type { ReactElement } from "react";
import { Choice } from "./inputs.tsx";

export function Remove({ what, onClick }: { what: string; onClick(): void }): ReactElement {
  return (
    <button type="button" className="icon" aria-label={`Remove ${what}`} title={`Remove ${what}`} onClick={onClick}>
      <X />
    </button>
  );
}

/** A menu that adds a part for the column picked from it. */
export function Adder({
  label,
  names,
  onAdd,
}: {
  label: string;
  names: string[];
  onAdd(name: string): void;
}): ReactElement {
  return (
    <Choice
      label={`Add ${label}`}
      className="adder"
      value=""
      options={[["", `+ ${label}`], ...names]}
      onChange={onAdd}
    />
  );
}

interface ColumnListProps {
  label: string;
  chosen: string[];
  names: string[];
  least: number;
  onChange(chosen: string[]): void;
}

export function ColumnList({ label, chosen, names, least, onChange }: ColumnListProps): ReactElement {
  const unused = names.filter((name) => !chosen.includes(name));
  return (
    <>
      {[...chosen.entries()].map(([place, name]) => (
        <span key={place} className="chip gives">
          <Choice
            label={label}
            value={name}
            options={names}
            onChange={(other) => onChange(replaced(chosen, place, other))}
          />
          {chosen.length > least && <Remove what={name} onClick={() => onChange(replaced(chosen, place, undefined))} />}
        </span>
      ))}
      {unused.length > 0 && (
        <Adder label={least > 0 ? "column" : "group"} names={unused} onAdd={(name) => onChange([...chosen, name])} />
      )}
    </>
  );
}

/** The list with one item replaced, or removed if there is no replacement. */
export function replaced<T>(items: readonly T[], at: number, item: T | undefined): T[] {
  return items.flatMap((old, place) => (place !== at ? [old] : item === undefined ? [] : [item]));
}
