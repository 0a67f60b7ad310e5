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

/** The list with one item replaced, or removed if there is no replacement. */
export function replaced<T>(items: readonly T[], at: number, item: T | undefined): T[] {
  return items.flatMap((old, place) => (place !== at ? [old] : item === undefined ? [] : [item]));
}
