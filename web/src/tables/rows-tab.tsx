import { type ReactElement, useState } from "react";
import type { TableSummary } from "../../../src/catalog/summary.ts";
import type { Condition } from "../../../src/plan/plan.ts";
import { counted } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { ConditionsEditor } from "../ask/conditions-editor.tsx";
import { Grid, type Sort } from "../parts/grid.tsx";
import { Pager } from "../parts/pager.tsx";
import { Loaded } from "../parts/states.tsx";

const ROWS = 100;
const COLUMNS = 50;

export function RowsTab({ table }: { table: TableSummary }): ReactElement {
  const [view, setView] = useState<{ offset: number; conditions: Condition[]; sort?: Sort }>({
    offset: 0,
    conditions: [],
  });
  const [firstColumn, setFirstColumn] = useState(0);
  const shown = table.columns.slice(firstColumn, firstColumn + COLUMNS);
  const request = { ...view, table: table.name, columns: shown.map(({ name }) => name), limit: ROWS };
  const query = useApi("POST /api/rows", request, { keepsLast: true });
  const columns = shown.map(({ name, unit, type }) => ({ name, detail: unit, isNumeric: type === "number" }));
  return (
    <>
      <div className="sentence">
        <ConditionsEditor
          word="Where"
          table={table.name}
          columns={table.columns}
          value={view.conditions}
          onChange={(conditions) => setView({ ...view, conditions, offset: 0 })}
        />
        <Pager
          noun="columns"
          offset={firstColumn}
          size={COLUMNS}
          total={table.columns.length}
          onChange={setFirstColumn}
        />
      </div>
      <Loaded query={query}>
        {({ rows, total }) => (
          <div className="stack rows" aria-busy={query.isPlaceholderData}>
            <Grid
              key={view.offset}
              label="Rows"
              columns={columns}
              rows={rows}
              sort={view.sort}
              onSort={(sort) => setView({ ...view, sort, offset: 0 })}
            />
            {total <= ROWS && <p className="pager">{counted(total, "row")}</p>}
            <Pager
              noun="rows"
              offset={view.offset}
              size={ROWS}
              total={total}
              onChange={(offset) => setView({ ...view, offset })}
            />
          </div>
        )}
      </Loaded>
    </>
  );
}
