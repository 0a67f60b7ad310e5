import type { ReactElement } from "react";
import { z } from "zod";
import type { TableSummary } from "../../../src/catalog/summary.ts";
import { allConditions } from "../../../src/plan/parts.ts";
import { conditionSchema, planOf } from "../../../src/plan/plan.ts";
import { conditionOf, expressionOf, rowsOf } from "../../../src/plan/written/flat-codec.ts";
import { counted } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { NearValues } from "../ask/alternatives.tsx";
import { knownColumns } from "../editor/columns.ts";
import { ConditionsEditor } from "../editor/conditions-editor.tsx";
import { Grid } from "../parts/grid.tsx";
import { Pager } from "../parts/pager.tsx";
import { Loaded } from "../parts/states.tsx";
import { offsetIn, parsed, usePlace } from "../place.ts";

const ROWS = 100;
const COLUMNS = 50;
const sortSchema = z.object({ column: z.string(), descending: z.boolean() });

export function RowsTab({ table }: { table: TableSummary }): ReactElement {
  const { parameters, adjust: adjustPlace } = usePlace();
  const adjust = (view: Parameters<typeof adjustPlace>[0]): void => adjustPlace({ name: table.name, ...view });
  const conditions = parsed(z.array(conditionSchema), parameters.where) ?? [];
  const given = parsed(sortSchema, parameters.sort);
  const sort = table.columns.some(({ name }) => name === given?.column) ? given : undefined;
  const offset = offsetIn(parameters.row);
  const firstColumn = Math.min(offsetIn(parameters.column), table.columns.length - 1);
  const shown = table.columns.slice(firstColumn, firstColumn + COLUMNS);
  const request = { table: table.name, columns: shown.map(({ name }) => name), conditions, sort, offset, limit: ROWS };
  const query = useApi("POST /api/rows", request, { keepsLast: true });
  const columns = shown.map(({ name, unit, type }) => ({ name, detail: unit, isNumeric: type === "number" }));
  return (
    <>
      <div className="sentence">
        <ConditionsEditor
          word="Where"
          columns={knownColumns(table.name, table.columns)}
          value={conditions.map(expressionOf)}
          onChange={(tests) => adjust({ where: tests.flatMap((test) => conditionOf(test) ?? []), row: 0 })}
        />
        <Pager
          noun="columns"
          offset={firstColumn}
          size={COLUMNS}
          total={table.columns.length}
          onChange={(column) => adjust({ column })}
        />
      </div>
      {query.data?.total === 0 && conditions.length > 0 && (
        <NearValues
          plan={planOf({
            kind: "truth",
            value: { kind: "exists", relation: rowsOf({ table: table.name }, conditions) },
          })}
          onPick={(plan) => adjust({ where: allConditions(plan) })}
        />
      )}
      <Loaded query={query}>
        {({ rows, total }) => (
          <div className="stack rows" aria-busy={query.isPlaceholderData}>
            <Grid
              key={offset}
              label="Rows"
              columns={columns}
              rows={rows}
              sort={sort}
              onSort={(sort) => adjust({ sort, row: 0 })}
            />
            {total <= ROWS && <p className="pager">{counted(total, "row")}</p>}
            <Pager noun="rows" offset={offset} size={ROWS} total={total} onChange={(row) => adjust({ row })} />
          </div>
        )}
      </Loaded>
    </>
  );
}
