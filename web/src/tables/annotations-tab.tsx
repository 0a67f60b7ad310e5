import { CheckCheck, WandSparkles } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { AnnotationEdit, ColumnEdit } from "../../../src/annotate/edit.ts";
import { type Annotation, weakestOrigin } from "../../../src/catalog/origins.ts";
import type { ColumnSummary, TableSummary } from "../../../src/catalog/summary.ts";
import { holdsSchema } from "../../../src/catalog/table.ts";
import { useChange } from "../api.ts";
import { Choice, Entry, Field } from "../parts/inputs.tsx";
import { Pager } from "../parts/pager.tsx";
import { Failure } from "../parts/states.tsx";

const PAGE = 50;
const FIELDS = [
  ["description", "Description"],
  ["field", "Research field"],
  ["source", "Source"],
  ["licence", "Licence"],
] as const;
const ORIGINS = { inferred: "Inferred", model: "Model-written", imported: "Imported", reviewed: "Reviewed" };
const HOLDS = holdsSchema.options.map((kind) => [kind, kind.replace("_symbol", "").replace("_", " ")] as const);

export function AnnotationsTab({ table }: { table: TableSummary }): ReactElement {
  const [offset, setOffset] = useState(0);
  const edit = useChange("POST /api/annotations");
  const approve = useChange("POST /api/annotations/approve");
  const draft = useChange("POST /api/annotations/draft");
  const change = (changes: AnnotationEdit): void => edit.mutate({ table: table.name, edit: changes });
  const reviewed = table.columns.filter((column) => weakestOrigin(column) === "reviewed").length;
  return (
    <>
      <div className="heading">
        <span className="muted" role="status">
          {`${reviewed} of ${table.columns.length} columns reviewed. A change is saved when you leave its box.`}
        </span>
        <div className="actions">
          <button type="button" onClick={() => draft.mutate({ table: table.name })}>
            <WandSparkles /> Draft the gaps
          </button>
          <button type="button" onClick={() => approve.mutate({ table: table.name })}>
            <CheckCheck /> Approve all
          </button>
        </div>
      </div>
      <div className="pinned">
        <Failure error={edit.error ?? approve.error ?? draft.error} />
      </div>
      <section className="card" aria-label="The table">
        <header>
          <h2>The table</h2>
          <OriginBadge annotation={table} />
        </header>
        <div className="fields three">
          {FIELDS.map(([key, label]) => (
            <Field key={key} label={label} isWide={key === "description"}>
              <Entry
                label={label}
                wraps={key === "description"}
                value={table[key] ?? ""}
                onCommit={(text) => change({ [key]: text })}
              />
            </Field>
          ))}
        </div>
      </section>
      <section className="grid annotations" aria-label="Columns">
        <table>
          <thead>
            <tr>
              {["Column", "Meaning", "Unit", "Aliases", "Holds", "Means missing", "State"].map((title) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.columns.slice(offset, offset + PAGE).map((column) => (
              <ColumnRow
                key={column.name}
                column={column}
                onEdit={(changes) => change({ columns: { [column.name]: changes } })}
                onApprove={() => approve.mutate({ table: table.name, columns: [column.name] })}
              />
            ))}
          </tbody>
        </table>
      </section>
      <Pager noun="columns" offset={offset} size={PAGE} total={table.columns.length} onChange={setOffset} />
    </>
  );
}

function ColumnRow({
  column,
  onEdit,
  onApprove,
}: {
  column: ColumnSummary;
  onEdit(edit: ColumnEdit): void;
  onApprove(): void;
}): ReactElement {
  const { name } = column;
  const list = (text: string): string[] =>
    text
      .split(";")
      .map((item) => item.trim())
      .filter(Boolean);
  const title = "Separate several with semicolons";
  return (
    <tr>
      <td title={name}>{name}</td>
      <td>
        <Entry
          label={`Meaning of ${name}`}
          wraps
          value={column.meaning ?? ""}
          onCommit={(meaning) => onEdit({ meaning })}
        />
      </td>
      <td>
        <Entry label={`Unit of ${name}`} value={column.unit ?? ""} onCommit={(unit) => onEdit({ unit })} />
      </td>
      <td>
        <Entry
          label={`Aliases of ${name}`}
          title={title}
          value={column.aliases?.join("; ") ?? ""}
          onCommit={(text) => onEdit({ aliases: list(text) })}
        />
      </td>
      <td>
        <Choice
          label={`What ${name} holds`}
          value={column.holds ?? ""}
          options={[["", "–"], ...HOLDS]}
          onChange={(holds) => onEdit({ holds: holds || null })}
        />
      </td>
      <td>
        <Entry
          label={`Values that mean missing in ${name}`}
          title={title}
          value={column.missing?.join("; ") ?? ""}
          onCommit={(text) => onEdit({ missing: list(text) })}
        />
      </td>
      <td>
        <div className="state">
          <OriginBadge annotation={column} />
          {weakestOrigin(column) !== "reviewed" && (
            <button type="button" className="link" aria-label={`Approve ${name}`} onClick={onApprove}>
              Approve
            </button>
          )}
        </div>
      </td>
    </tr>
  );
}

function OriginBadge({ annotation }: { annotation: Annotation }): ReactElement {
  const origin = weakestOrigin(annotation);
  const label = origin !== "reviewed" && annotation.origin === "reviewed" ? "Partly reviewed" : ORIGINS[origin];
  return <span className={`badge ${origin === "reviewed" ? "good" : ""}`}>{label}</span>;
}
