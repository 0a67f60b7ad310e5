import { Table2 } from "lucide-react";
import type { ReactElement } from "react";
import { counted } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { Empty, Loaded } from "../parts/states.tsx";
import { linkTo, usePlace } from "../place.ts";
import { AnnotationsTab } from "./annotations-tab.tsx";
import { DerivedTab } from "./derived-tab.tsx";
import { Doubts } from "./doubts.tsx";
import { FirstLook } from "./first-look.tsx";
import { ProfilesTab } from "./profiles-tab.tsx";
import { RowsTab } from "./rows-tab.tsx";
import { Source } from "./source.tsx";
import { TableActions } from "./table-actions.tsx";

const TABS = { rows: "Rows", profiles: "Profiles", annotations: "Annotations", derived: "Derived columns" };

export function TableView({ name }: { name: string }): ReactElement {
  const { parameters } = usePlace();
  const { tab } = parameters;
  return (
    <Loaded query={useApi("GET /api/table", { name })}>
      {(table) => {
        const current = tab && Object.hasOwn(TABS, tab) ? tab : table.hasData ? "rows" : "annotations";
        return (
          <>
            <div>
              <div className="heading">
                <h1>{name}</h1>
                <span className="muted">{`${table.hasData ? counted(table.rows, "row") : "No data"} · ${counted(table.columns.length, "column")}`}</span>
                {table.field && <span className="badge">{table.field}</span>}
                <TableActions table={table} />
              </div>
              {table.description && <p className="muted description">{table.description}</p>}
            </div>
            <Doubts table={name} doubts={table.doubts} />
            <Source table={name} />
            {table.hasData && <FirstLook table={name} />}
            <nav className="tabs" aria-label="Views of the table">
              {Object.entries(TABS).map(([id, title]) => (
                <a key={id} href={linkTo("tables", { ...parameters, name, tab: id })} aria-current={id === current}>
                  {title}
                </a>
              ))}
            </nav>
            {current === "annotations" && <AnnotationsTab table={table} />}
            {current === "rows" && table.hasData && <RowsTab table={table} />}
            {current === "profiles" && table.hasData && <ProfilesTab table={table} />}
            {current === "derived" && table.hasData && <DerivedTab table={table} />}
            {current !== "annotations" && !table.hasData && (
              <Empty Icon={Table2} title="This table has no data">
                <p>Only its annotations are known. Add a file of the same name to fill it.</p>
              </Empty>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
