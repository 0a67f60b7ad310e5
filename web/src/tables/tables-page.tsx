import { FileUp } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import type { TableEntry } from "../../../src/server/schemas.ts";
import { counted } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { scrollIntoView } from "../parts/scroll-into-view.ts";
import { Empty, Failure, Loaded, Loading } from "../parts/states.tsx";
import { linkTo, usePlace } from "../place.ts";
import { AddButtons } from "./add-buttons.tsx";
import { useIntake } from "./intake.ts";
import { TableView } from "./table-view.tsx";
import { UploadView } from "./upload-view.tsx";

export function TablesPage(): ReactElement {
  const { name, upload } = usePlace().parameters;
  const { progress, error, cancel } = useIntake();
  const query = useApi("GET /api/tables", {}, { everyMs: 5000 });
  const tables = (query.data?.tables ?? []).toSorted(
    (a, b) => Number(b.hasData) - Number(a.hasData) || a.name.localeCompare(b.name, "en", { numeric: true }),
  );
  const pane = useRef<HTMLDivElement>(null);
  const current = name ?? tables[0]?.name;
  return (
    <div
      className={`split ${name || upload || progress ? "shows-pane" : tables.length > 0 && !error ? "shows-list" : ""}`}
    >
      <aside className="rail">
        {!name && !upload && tables.length > 0 && <h1 className="unseen">Tables</h1>}
        <AddButtons />
        <TableList
          tables={tables}
          current={upload || progress ? undefined : current}
          onPick={() => pane.current?.focus()}
        />
      </aside>
      <div ref={pane} className="pane" tabIndex={-1}>
        <a className="to-list" href={linkTo("tables")}>
          ← All tables
        </a>
        {!name && <Failure error={error} />}
        {progress ? (
          <Loading>
            {progress.total > 1 ? `Sending file ${progress.done + 1} of ${progress.total}…` : "Sending the file…"}
            <button type="button" className="link" onClick={cancel}>
              Cancel
            </button>
          </Loading>
        ) : upload ? (
          <UploadView key={upload} upload={upload} />
        ) : (
          <Loaded query={query}>
            {() =>
              current === undefined ? (
                <Empty Icon={FileUp} title="Drop a file or a folder here" isPage>
                  <p>
                    A spreadsheet, a CSV file, Parquet, JSON, or a paper as PDF, JATS, LaTeX, Word or HTML. Or paste a
                    table. You see how it was read before anything is saved.
                  </p>
                </Empty>
              ) : (
                <TableView key={current} name={current} />
              )
            }
          </Loaded>
        )}
      </div>
    </div>
  );
}

interface ListProps {
  tables: TableEntry[];
  current?: string;
  /** Moves the focus on, so that the keyboard need not pass the rest of a long list. */
  onPick(): void;
}

function TableList({ tables, current, onPick }: ListProps): ReactElement {
  const { parameters, adjust } = usePlace();
  const [filter, setFilter] = useState(parameters.find ?? "");
  const found = useApi("GET /api/tables", filter ? { find: filter } : undefined, { keepsLast: true });
  const names = found.data && new Set(found.data.tables.map(({ name }) => name));
  const shown = tables.filter(({ name }) => names?.has(name) ?? true);
  return (
    <>
      {(tables.length > 1 || filter) && (
        <input
          type="search"
          maxLength={500}
          aria-label="Find a table"
          placeholder={`Find among ${counted(tables.length, "table")}`}
          value={filter}
          onChange={({ target }) => {
            setFilter(target.value);
            adjust({ find: target.value });
          }}
        />
      )}
      <p className={filter ? "muted" : "unseen"} role="status">
        {names && `${counted(shown.length, "table")} found`}
      </p>
      <Failure error={found.error} />
      <ul className="entries" aria-label="Tables">
        {shown.map(({ name, rows, columns, hasData, description, doubts }) => (
          <li key={name} ref={name === current ? scrollIntoView : undefined}>
            <a
              href={linkTo("tables", { name, find: filter })}
              aria-current={name === current}
              title={description}
              onClick={onPick}
            >
              <span>{name}</span>
              <small>
                {`${hasData ? counted(rows, "row") : "No data"} · ${counted(columns, "column")}`}
                {doubts && ` · ${counted(doubts.length, "doubt")}`}
              </small>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
