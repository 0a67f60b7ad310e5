import { useMutation } from "@tanstack/react-query";
import { FilePlus2, RefreshCw } from "lucide-react";
import { type ReactElement, type ReactNode, useRef } from "react";
import { refreshedText } from "../../../src/ingest/refresh-words.ts";
import { withoutHints } from "../../../src/support/command-hints.ts";
import { call, type Output, useApi } from "../api.ts";
import { Failure, Notice } from "../parts/states.tsx";
import { useChange } from "../saves.ts";
import { plainName } from "./intake.ts";

/** Whether the table still has what its files hold, and the way to make it so. */
export function Source({ table }: { table: string }): ReactNode {
  const source = useApi("POST /api/source", { table }, { everyMs: 10_000 }).data;
  const refresh = useChange("POST /api/refresh");
  const picker = useRef<HTMLInputElement>(null);
  const sending = useMutation({
    async mutationFn(files: File[]) {
      let upload: string | undefined;
      for (const file of files) {
        const input = { name: plainName(file.name), folder: "more", ...(upload && { upload }) };
        upload = (await call("POST /api/uploads", input, { file })).upload;
      }
      refresh.mutate({ table, upload });
    },
  });
  if (!source?.canRefresh && !source?.takesUploads) return null;
  const isBusy = refresh.isPending || sending.isPending;
  const hasGone = Boolean(refresh.data?.tables[0]?.files?.gone.length);
  return (
    <>
      <div className="sentence">
        {source.takesUploads ? (
          <button type="button" aria-disabled={isBusy} onClick={() => isBusy || picker.current?.click()}>
            <FilePlus2 /> {isBusy ? "Reading…" : "Stack more files"}
          </button>
        ) : (
          <button type="button" aria-disabled={isBusy} onClick={() => isBusy || refresh.mutate({ table })}>
            <RefreshCw /> {isBusy ? "Reading…" : "Refresh"}
          </button>
        )}
        {hasGone && (
          <button type="button" className="danger" onClick={() => refresh.mutate({ table, prune: true })}>
            Drop the rows of files that have gone
          </button>
        )}
        {source.takesUploads && (
          <input
            ref={picker}
            type="file"
            aria-label="More files"
            multiple
            hidden
            onChange={({ target }) => {
              if (target.files?.length) sending.mutate([...target.files]);
              target.value = "";
            }}
          />
        )}
      </div>
      {source.notes.map((note) => (
        <Notice key={note} kind="warning">
          {note}
        </Notice>
      ))}
      <Failure error={sending.error ?? refresh.error} />
      {refresh.data && <RefreshReport result={refresh.data} />}
    </>
  );
}

export function RefreshReport({
  result: { tables, failures, skipped },
}: {
  result: Output<"POST /api/refresh">;
}): ReactElement {
  const nameOf = (path: string): string | undefined => path.split(/[\\/]/).at(-1);
  const notices = [
    ...tables.map((table) => ({
      kind: "info" as const,
      text: refreshedText(table),
    })),
    ...tables.flatMap(({ warnings }) => warnings.map((text) => ({ kind: "warning" as const, text }))),
    ...skipped.map(({ file, reason }) => ({ kind: "warning" as const, text: `${nameOf(file)}: ${reason}` })),
    ...failures.map(({ file, message }) => ({ kind: "error" as const, text: `${nameOf(file)}: ${message}` })),
  ];
  return (
    <>
      {notices.map(({ kind, text }) => (
        <Notice key={text} kind={kind}>
          <span className="lines">{withoutHints(text)}</span>
        </Notice>
      ))}
    </>
  );
}
