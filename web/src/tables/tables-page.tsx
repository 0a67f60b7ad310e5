import { FileUp, Plus } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import type { TableEntry } from "../../../src/server/schemas.ts";
import { counted } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { Empty, Loaded } from "../parts/states.tsx";
import { goTo, linkTo, usePlace } from "../place.ts";
import { TableView } from "./table-view.tsx";
import { UploadView } from "./upload-view.tsx";

export function TablesPage(): ReactElement {
  const { name, tab } = usePlace().parameters;
  const query = useApi("GET /api/tables", {}, { everyMs: 5000 });
  const [files, setFiles] = useState<{ id: number; file: File }[]>([]);
  const picker = useRef<HTMLInputElement>(null);
  const take = (given: Iterable<File>): void =>
    setFiles([...given].map((file, at) => ({ id: performance.now() + at, file })));
  const isDragging = useFileDrop(take);
  const tables = (query.data?.tables ?? []).toSorted(
    (a, b) => Number(b.hasData) - Number(a.hasData) || a.name.localeCompare(b.name, "en", { numeric: true }),
  );
  const [waiting] = files;
  const current = name ?? tables[0]?.name;
  const finish = (added?: string): void => {
    setFiles(files.slice(1));
    if (added !== undefined) goTo("tables", { name: added });
  };
  return (
    <div className={`split ${isDragging ? "dragging" : ""}`}>
      <aside className="rail">
        <button type="button" className="primary" onClick={() => picker.current?.click()}>
          <Plus /> Add a file
        </button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            take(target.files ?? []);
            target.value = "";
          }}
        />
        <TableList tables={tables} current={waiting ? undefined : current} onPick={() => setFiles([])} />
      </aside>
      <div className="pane">
        {waiting ? (
          <UploadView key={waiting.id} file={waiting.file} onDone={finish} />
        ) : (
          <Loaded query={query}>
            {() =>
              current === undefined ? (
                <Empty Icon={FileUp} title="Drop a file here">
                  <p>
                    A spreadsheet, a CSV file, Parquet, JSON, or a paper as PDF, JATS, LaTeX, Word or HTML. You see how
                    it was read before anything is saved.
                  </p>
                </Empty>
              ) : (
                <TableView key={current} name={current} tab={tab} />
              )
            }
          </Loaded>
        )}
      </div>
    </div>
  );
}

function TableList({
  tables,
  current,
  onPick,
}: {
  tables: TableEntry[];
  current?: string;
  onPick(): void;
}): ReactElement {
  const [filter, setFilter] = useState("");
  const shown = tables.filter(({ name, description = "" }) =>
    `${name} ${description}`.toLowerCase().includes(filter.toLowerCase()),
  );
  return (
    <>
      {tables.length > 8 && (
        <input
          type="search"
          aria-label="Find a table"
          placeholder="Find a table"
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <ul className="entries" aria-label="Tables">
        {shown.map(({ name, rows, columns, hasData, description }) => (
          <li key={name}>
            <a href={linkTo("tables", { name })} aria-current={name === current} title={description} onClick={onPick}>
              <span>{name}</span>
              <small>{`${hasData ? counted(rows, "row") : "No data"} · ${counted(columns, "column")}`}</small>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}

/** Takes files dropped anywhere in the window, and says whether some are being dragged over it. */
function useFileDrop(onDrop: (files: FileList) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        setDragging(type === "dragover");
        if (type === "drop") onDrop(event.dataTransfer.files);
      };
      addEventListener(type, handle, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onDrop]);
  return isDragging;
}
