import { useQuery } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useId, useState } from "react";
import type { ReadOptions } from "../../../src/ingest/options.ts";
import type { AddedTable } from "../../../src/ingest/result.ts";
import { counted, listed } from "../../../src/support/words.ts";
import { call, useApi, useChange } from "../api.ts";
import { Remove } from "../parts/chips.tsx";
import { Grid } from "../parts/grid.tsx";
import { Failure, Loading, Notice } from "../parts/states.tsx";
import { PdfPages } from "./pdf-pages.tsx";
import { ReadOptionsForm } from "./read-options.tsx";

const MOST_COLUMNS = 60;

/** A file as it would be read, to be corrected and then saved. */
export function UploadView({ file, onDone }: { file: File; onDone(added?: string): void }): ReactElement {
  const [options, setOptions] = useState<ReadOptions>({});
  const [name, setName] = useState<string>();
  const sent = useQuery({
    queryKey: ["upload", useId()],
    queryFn: ({ signal }) => call("POST /api/uploads", { name: file.name }, { file, signal }),
    staleTime: "static",
    gcTime: 0,
  });
  const request = sent.data && { upload: sent.data.upload, name, options };
  const preview = useApi("POST /api/preview", request, { keepsLast: true });
  const save = useChange("POST /api/tables");

  const { tables = [], skipped = [], failures = [] } = preview.data ?? {};
  const replaced = tables.filter(({ status }) => status === "replaced").map((table) => table.name);
  const isBusy = sent.isFetching || preview.isFetching || save.isPending;
  const { leaveOut = [] } = options;
  const setLeftOut = (sheets: string[]): void =>
    setOptions({ ...options, leaveOut: sheets.length > 0 ? sheets : undefined });
  const submit = async (): Promise<void> => {
    const result =
      request && (await save.mutateAsync({ ...request, replace: replaced.length > 0 }).catch(() => undefined));
    if (result && result.failures.length <= failures.length) onDone(result.tables[0]?.name);
  };
  return (
    <>
      <div className="heading">
        <h1>{file.name}</h1>
        <span className="badge open">Not saved yet</span>
        <div className="actions">
          <button type="button" onClick={() => onDone()}>
            Cancel
          </button>
          <button type="button" className="primary" disabled={isBusy || tables.length === 0} onClick={submit}>
            {save.isPending
              ? "Saving…"
              : `${replaced.length > 0 ? "Replace" : "Save"} ${tables.length > 1 ? `${tables.length} tables` : "table"}`}
          </button>
        </div>
      </div>
      {sent.data && (
        <ReadOptionsForm options={options} onChange={setOptions} name={name} onName={setName} tables={tables} />
      )}
      <Failure error={sent.error ?? preview.error ?? save.error} />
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
      {sent.data && /\.pdf$/i.test(file.name) && (
        <PdfPages upload={sent.data.upload} options={options} onChange={setOptions} />
      )}
      {isBusy && tables.length === 0 && <Loading>{sent.data ? "Reading the file…" : "Sending the file…"}</Loading>}
      {tables.map((table) => (
        <Preview key={table.name} table={table} isStale={preview.isFetching}>
          {tables.length > 1 && table.settings?.sheet && (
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
        {table.status === "unchanged" && <span className="badge">Already in the catalog</span>}
        {children}
      </header>
      {warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
      <Grid label="First rows" columns={columns} rows={lines} />
      <Notes notes={notes.filter((note) => !warnings.includes(note))} />
    </section>
  );
}

export function Notes({ notes }: { notes: string[] }): ReactElement {
  return (
    <ul className="notes">
      {[...new Set(notes)].map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );
}
