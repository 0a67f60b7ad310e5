import { CheckCheck, WandSparkles } from "lucide-react";
import type { ReactElement } from "react";
import type { AnnotationEdit, ColumnEdit } from "../../../src/annotate/edit.ts";
import { type Annotation, COLUMN_ENTRIES, TABLE_ENTRIES, weakestOrigin } from "../../../src/catalog/origins.ts";
import type { ColumnSummary, TableSummary } from "../../../src/catalog/summary.ts";
import { holdsSchema } from "../../../src/catalog/table.ts";
import { Choice, Entry, Field } from "../parts/inputs.tsx";
import { Pager } from "../parts/pager.tsx";
import { SaveBadge, stateOf } from "../parts/save-status.tsx";
import { Failure } from "../parts/states.tsx";
import { offsetIn, usePlace } from "../place.ts";
import { save, type Unsaved, useChange, useUnsaved } from "../saves.ts";

const PAGE = 50;
const FIELDS = [
  ["description", "Description"],
  ["field", "Research field"],
  ["source", "Source"],
  ["licence", "Licence"],
] as const;
const ORIGINS = { inferred: "Inferred", model: "Model-written", imported: "Imported", reviewed: "Reviewed" };
const HOLDS = holdsSchema.options.map((kind) => [kind, kind.replace("_symbol", "").replace("_", " ")] as const);

/** The edits of a table, or of one column, that are not stored yet. */
type Waiting = (Unsaved & { entries: AnnotationEdit & ColumnEdit })[];

export function AnnotationsTab({ table }: { table: TableSummary }): ReactElement {
  const { parameters, adjust } = usePlace();
  const offset = offsetIn(parameters.annotated);
  const approve = useChange("POST /api/annotations/approve");
  const draft = useChange("POST /api/annotations/draft");
  const unsaved = useUnsaved();
  const waitingFor = (column?: string): Waiting =>
    unsaved.flatMap((one) => {
      if (one.save.route !== "POST /api/annotations" || one.save.input.table !== table.name) return [];
      const { columns, ...own } = one.save.input.edit;
      const entries =
        column === undefined ? !columns && own : Object.entries(columns ?? {}).find(([name]) => name === column)?.[1];
      return entries ? { ...one, entries } : [];
    });
  const change = (entries: AnnotationEdit | ColumnEdit, column?: string): void => {
    const what = `The ${Object.keys(entries)[0]} entry of ${column === undefined ? "" : `${column} in `}${table.name}`;
    const edit = (column === undefined ? entries : { columns: { [column]: entries } }) as AnnotationEdit;
    save({ route: "POST /api/annotations", input: { table: table.name, edit }, what, key: what });
  };
  const approveSeen = (only?: ColumnSummary): void => {
    const entriesOf = (annotation: Annotation, entries: readonly (keyof Annotation)[]): object =>
      Object.fromEntries(entries.map((entry) => [entry, annotation[entry]]));
    const columns = Object.fromEntries(
      (only ? [only] : table.columns).map((one) => [one.name, entriesOf(one, COLUMN_ENTRIES)]),
    );
    approve.mutate({
      table: table.name,
      columns: only && [only.name],
      seen: { ...entriesOf(table, TABLE_ENTRIES), columns },
    });
  };
  const own = waitingFor();
  const shown = withEdits(table, own);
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
          <button type="button" onClick={() => approveSeen()}>
            <CheckCheck /> Approve all
          </button>
        </div>
      </div>
      <div className="pinned">
        <Failure error={approve.error ?? draft.error} />
      </div>
      <section className="card" aria-label="The table">
        <header>
          <h2>The table</h2>
          <StateBadge annotation={table} waiting={own} />
        </header>
        <div className="fields three">
          {FIELDS.map(([key, label]) => (
            <Field key={key} label={label} isWide={key === "description"}>
              <Entry
                label={label}
                saves
                isInvalid={hasFailed(own, key)}
                wraps={key === "description"}
                value={shown[key] ?? ""}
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
                stored={column}
                waiting={waitingFor(column.name)}
                onEdit={(entries) => change(entries, column.name)}
                onApprove={() => approveSeen(column)}
              />
            ))}
          </tbody>
        </table>
      </section>
      <Pager
        noun="columns"
        offset={offset}
        size={PAGE}
        total={table.columns.length}
        onChange={(annotated) => adjust({ annotated })}
      />
    </>
  );
}

function withEdits<T extends object>(stored: T, waiting: Waiting): T {
  return Object.assign({}, stored, ...waiting.map(({ entries }) => entries));
}

function hasFailed(waiting: Waiting, entry: string): boolean {
  return waiting.some(({ error, entries }) => error && entry in entries);
}

interface RowProps {
  stored: ColumnSummary;
  waiting: Waiting;
  onEdit(edit: ColumnEdit): void;
  onApprove(): void;
}

function ColumnRow({ stored, waiting, onEdit, onApprove }: RowProps): ReactElement {
  const column = withEdits(stored, waiting);
  const { name } = column;
  const text = (entry: "meaning" | "unit", label: string): ReactElement => (
    <Entry
      label={label}
      saves
      isInvalid={hasFailed(waiting, entry)}
      wraps
      value={column[entry] ?? ""}
      onCommit={(typed) => onEdit({ [entry]: typed })}
    />
  );
  const list = (entry: "aliases" | "missing", label: string): ReactElement => (
    <Entry
      label={label}
      title="Separate several with semicolons"
      saves
      wraps
      isInvalid={hasFailed(waiting, entry)}
      value={column[entry]?.join("; ") ?? ""}
      onCommit={(typed) => onEdit({ [entry]: typed.split(";").flatMap((item) => item.trim() || []) })}
    />
  );
  return (
    <tr>
      <td title={name}>{name}</td>
      <td data-label="Meaning">{text("meaning", `Meaning of ${name}`)}</td>
      <td data-label="Unit">{text("unit", `Unit of ${name}`)}</td>
      <td data-label="Aliases">{list("aliases", `Aliases of ${name}`)}</td>
      <td data-label="Holds">
        <Choice
          label={`What ${name} holds`}
          value={column.holds ?? ""}
          options={[["", "–"], ...HOLDS]}
          onChange={(holds) => onEdit({ holds: holds || null })}
        />
      </td>
      <td data-label="Means missing">{list("missing", `Values that mean missing in ${name}`)}</td>
      <td>
        <div className="state">
          <StateBadge annotation={stored} waiting={waiting} />
          {weakestOrigin(stored) !== "reviewed" && (
            <button type="button" className="link" aria-label={`Approve ${name}`} onClick={onApprove}>
              Approve
            </button>
          )}
        </div>
      </td>
    </tr>
  );
}

function StateBadge({ annotation, waiting }: { annotation: Annotation; waiting: Waiting }): ReactElement {
  if (waiting.length > 0) return <SaveBadge state={stateOf(waiting)} />;
  const origin = weakestOrigin(annotation);
  const label = origin !== "reviewed" && annotation.origin === "reviewed" ? "Partly reviewed" : ORIGINS[origin];
  return <span className={`badge ${origin === "reviewed" ? "good" : ""}`}>{label}</span>;
}
