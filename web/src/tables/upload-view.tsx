import { useMutation } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useState } from "react";
import type { ReadOptions } from "../../../src/ingest/options.ts";
import type { AddedTable } from "../../../src/ingest/result.ts";
import { withoutHints } from "../../../src/support/command-hints.ts";
import { jsonOrNothing } from "../../../src/support/validate.ts";
import { counted, listed } from "../../../src/support/words.ts";
import { apiQuery, queryClient, useApi } from "../api.ts";
import { Remove } from "../parts/chips.tsx";
import { Grid } from "../parts/grid.tsx";
import { Pager } from "../parts/pager.tsx";
import { Failure, Loading, Notice } from "../parts/states.tsx";
import { linkTo, usePlace } from "../place.ts";
import { useChange } from "../saves.ts";
import { PdfPages } from "./pdf-pages.tsx";
import { isOfSheet, ReadOptionsForm } from "./read-options.tsx";
import { StackChoice } from "./stack-choice.tsx";

const MOST_COLUMNS = 60;
const PAGE = 10;

const replacedAmong = (tables: AddedTable[]): string[] =>
  tables.filter(({ status }) => status === "replaced").map(({ name }) => name);

/** A file or a folder as it would be read, to be corrected and then saved. */
export function UploadView({ upload }: { upload: string }): ReactElement {
  const { parameters, adjust, goTo } = usePlace();
  const { file, folder, as: name } = parameters;
  const options = (jsonOrNothing(parameters.options ?? "") ?? {}) as ReadOptions;
  const setOptions = (changed: ReadOptions): void => adjust({ options: changed });
  const [offset, setOffset] = useState(0);
  const request = { upload, name, options, ...(parameters.stack && { stack: true, pattern: parameters.pattern }) };
  const preview = useApi("POST /api/preview", request, { keepsLast: true });
  const save = useChange("POST /api/tables");

  const { tables = [], skipped = [], failures = [] } = preview.data ?? {};
  const replaced = replacedAmong(tables);
  const first = offset < tables.length ? offset : 0;
  // The click that saves may be the one that ends an entry, so it waits for that entry's preview.
  const submit = useMutation({
    async mutationFn() {
      const latest = await queryClient.ensureQueryData(apiQuery("POST /api/preview", request));
      const replacing = replacedAmong(latest.tables);
      // Nothing is replaced before the page has said so.
      if (replacing.some((one) => !replaced.includes(one))) return undefined;
      const result = await save.mutateAsync({ ...request, replace: replacing.length > 0 });
      return result.failures.length <= latest.failures.length ? result.tables[0]?.name : undefined;
    },
  });
  const onSave = (): void =>
    submit.mutate(undefined, { onSuccess: (added) => added !== undefined && goTo("tables", { name: added }) });
  const { leaveOut = [] } = options;
  const setLeftOut = (sheets: string[]): void =>
    setOptions({ ...options, leaveOut: sheets.length > 0 ? sheets : undefined });
  return (
    <>
      <div className="heading">
        <h1>{file ?? folder}</h1>
        <span className="badge open">Not saved yet</span>
        <div className="actions">
          <a className="button" href={linkTo("tables")}>
            Cancel
          </a>
          <button type="button" className="primary" onClick={() => submit.isPending || onSave()}>
            {submit.isPending
              ? "Saving…"
              : `${replaced.length > 0 ? "Replace" : "Save"} ${tables.length > 1 ? `${tables.length} tables` : "table"}`}
          </button>
        </div>
      </div>
      <StackChoice stackable={preview.data?.stackable} />
      <ReadOptionsForm
        options={options}
        onChange={setOptions}
        name={name}
        onName={(as) => adjust({ as })}
        tables={tables}
        isFolder={folder !== undefined}
      />
      <Failure error={preview.error ?? save.error} />
      {(save.data?.failures ?? failures).map(({ file, message }) => (
        <Notice key={file + message} kind="error">{`${file}: ${message}`}</Notice>
      ))}
      {replaced.length > 0 && (
        <Notice kind="warning">Saving replaces the stored {listed(replaced)}. Give another name to keep both.</Notice>
      )}
      {skipped.map(({ file, reason }) => (
        <Notice key={file + reason} kind="info">{`${file}: ${reason}`}</Notice>
      ))}
      {leaveOut.length > 0 && (
        <div className="sentence">
          {leaveOut.map((sheet) => (
            <span key={sheet} className="chip words">
              {`Left out: ${sheet}`}
              <Remove what={`left out ${sheet}`} onClick={() => setLeftOut(leaveOut.filter((one) => one !== sheet))} />
            </span>
          ))}
        </div>
      )}
      {/\.pdf$/i.test(file ?? "") && <PdfPages upload={upload} options={options} onChange={setOptions} />}
      {preview.isFetching && tables.length === 0 && <Loading>Reading…</Loading>}
      <Pager noun="tables" offset={first} size={PAGE} total={tables.length} onChange={setOffset} />
      {tables.slice(first, first + PAGE).map((table) => (
        <Preview key={table.name} table={table} isStale={preview.isFetching}>
          {tables.length > 1 && file && table.settings?.sheet && (
            <div className="actions">
              <button
                type="button"
                className="quiet"
                onClick={() => setLeftOut([...leaveOut, table.settings?.sheet ?? ""])}
              >
                Leave out
              </button>
              <button
                type="button"
                className="quiet"
                onClick={() => setOptions({ ...options, sheet: table.settings?.sheet })}
              >
                Only this one
              </button>
            </div>
          )}
        </Preview>
      ))}
    </>
  );
}

function Preview({
  table,
  isStale,
  children,
}: {
  table: AddedTable;
  isStale: boolean;
  children: ReactNode;
}): ReactElement {
  const { name, rows, notes, warnings, firstRows = [] } = table;
  const columns = table.columns.slice(0, MOST_COLUMNS).map(({ name, type, unit }) => ({
    name,
    detail: unit ? `${type}, ${unit}` : type,
    isNumeric: type === "number",
  }));
  const lines = firstRows.map((cells) => ({
    cells: Object.fromEntries(columns.map(({ name }, at) => [name, cells[at] ?? null])),
  }));
  return (
    <section className="card preview" aria-label={`Preview of ${name}`} aria-busy={isStale}>
      <header>
        <h2>{name}</h2>
        <span className="muted">{`${counted(rows, "row")} · ${counted(table.columns.length, "column")}`}</span>
        {table.settings?.sheet && (
          <span className="muted">{`From ${isOfSheet(table) ? "sheet" : "table"} ${table.settings.sheet}`}</span>
        )}
        {table.status === "unchanged" && <span className="badge">Already in the catalog</span>}
        {children}
      </header>
      {warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
      {table.doubts && <p className="muted">Once the table is saved, its page offers each choice.</p>}
      <Grid label={`First rows of ${name}`} columns={columns} rows={lines} />
      <Notes notes={notes.filter((note) => !warnings.some((warning) => note.endsWith(warning)))} />
    </section>
  );
}

export function Notes({ notes }: { notes: string[] }): ReactElement {
  return (
    <ul className="notes">
      {[...new Set(notes)].map((note) => (
        <li key={note}>{withoutHints(note)}</li>
      ))}
    </ul>
  );
}
