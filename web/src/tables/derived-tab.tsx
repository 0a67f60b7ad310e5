import { Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { TableSummary } from "../../../src/catalog/summary.ts";
import { shownCell } from "../format.ts";
import { Field } from "../parts/inputs.tsx";
import { Failure } from "../parts/states.tsx";
import { useChange } from "../saves.ts";

export function DerivedTab({ table: { name: table, columns } }: { table: TableSummary }): ReactElement {
  const [definition, setDefinition] = useState("");
  const [unit, setUnit] = useState("");
  const derive = useChange("POST /api/derive", () => {
    setDefinition("");
    setUnit("");
  });
  const remove = useChange("POST /api/derive/remove");
  const derived = columns.filter(({ formula }) => formula);
  const replace = derived.some(({ name }) => name === definition.split("=")[0]?.trim());
  return (
    <section className="card" aria-label="Derived columns">
      <p className="muted">
        A derived column is asked about like any other, and is worked out again whenever the table is refreshed.
      </p>
      {derived.length > 0 && (
        <ul className="kept">
          {derived.map(({ name, formula = "", unit, profile }) => (
            <li key={name}>
              <button
                type="button"
                className="link"
                title="Edit it below"
                onClick={() => setDefinition(`${name} = ${formula}`)}
              >
                {`${name} = ${formula.replaceAll("`", "")}`}
              </button>
              <span className="muted">
                {profile?.min !== undefined &&
                  `${shownCell(profile.min, 5)} to ${shownCell(profile.max, 5)} ${unit ?? ""}`}
              </span>
              <button
                type="button"
                className="icon quiet"
                aria-label={`Remove ${name}`}
                onClick={() => remove.mutate({ table, column: name })}
              >
                <Trash2 />
              </button>
            </li>
          ))}
        </ul>
      )}
      <form
        className="definition"
        onSubmit={(event) => {
          event.preventDefault();
          if (!derive.isPending) derive.mutate({ table, definition, unit: unit.trim() || undefined, replace });
        }}
      >
        <Field label="Definition">
          <input
            aria-label="Definition"
            required
            spellCheck={false}
            placeholder="Yield = Conversion * Selectivity / 100"
            value={definition}
            onChange={({ target }) => setDefinition(target.value)}
          />
        </Field>
        <Field label="Its unit">
          <input
            aria-label="Its unit"
            placeholder="From the formula"
            value={unit}
            onChange={({ target }) => setUnit(target.value)}
          />
        </Field>
        <button type="submit" className="primary" aria-disabled={derive.isPending}>
          {derive.isPending ? "Working it out…" : replace ? "Replace the column" : "Add the column"}
        </button>
      </form>
      <Failure error={derive.error ?? remove.error} />
      <p className="muted">{`Columns of numbers: ${columns
        .flatMap(({ name, type }) => (type === "number" ? name : []))
        .slice(0, 40)
        .join(", ")}`}</p>
    </section>
  );
}
