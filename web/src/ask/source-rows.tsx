import type { ReactElement } from "react";
import type { Evidence } from "../../../src/plan/answer.ts";
import { answerColumns, planColumns } from "../../../src/plan/parts.ts";
import type { Plan } from "../../../src/plan/plan.ts";
import { useApi } from "../api.ts";
import { Grid, type GridColumn } from "../parts/grid.tsx";
import { linkTo } from "../place.ts";

const MOST_OTHER_COLUMNS = 24;

/** The rows behind an answer: the cells used come first and are marked, and the rest of each row follows. */
export function SourceRows({ plan, evidence }: { plan: Plan; evidence: Evidence }): ReactElement {
  const all = useApi("GET /api/table", { name: plan.table }).data?.columns ?? [];
  const cited = evidence.columns ?? [];
  const others = all.flatMap(({ name }) => (cited.includes(name) ? [] : [name])).slice(0, MOST_OTHER_COLUMNS);
  const sourceRows = evidence.rows.flatMap(({ row, storedRow }) => storedRow ?? row ?? []);
  const request = { table: plan.table, columns: others, sourceRows };
  const rest = useApi("POST /api/rows", others.length > 0 && sourceRows.length > 0 ? request : undefined).data;

  const [answering, used] = [answerColumns(plan), planColumns(plan)];
  // In a stack, a row's number means nothing without its file, which is the first column.
  const file = evidence.rows[0]?.file && rest ? all.slice(0, 1).map(({ name }) => name) : [];
  const columns = [...new Set([...file, ...cited, ...(rest ? others : [])])].map((name): GridColumn => {
    const column = all.find((one) => one.name === name);
    const use = answering.includes(name) ? "answer" : used.includes(name) ? "condition" : undefined;
    return { name, use, detail: column?.unit, isNumeric: column?.type === "number" };
  });
  const rows = evidence.rows.map(({ row, storedRow, cells }) => ({
    row,
    cells: { ...rest?.rows.find((one) => one.row === row && one.storedRow === storedRow)?.cells, ...cells },
  }));
  return (
    <section className="card sources" aria-label="Source rows">
      <header>
        <h3>Source rows</h3>
        <span className="muted">
          {rows.length > 0 ? `${rows.length} shown, from ` : "None in "}
          <a href={linkTo("tables", { name: plan.table })}>{evidence.source}</a>
        </span>
        {rows.length > 0 && (
          <p className="legend">
            {answering.length > 0 && <span className="used-answer">Gives the answer</span>}
            {used.length > answering.length && <span className="used-condition">Tested by a condition</span>}
          </p>
        )}
      </header>
      {rows.length > 0 && <Grid label="Cells as typed" columns={columns} rows={rows} />}
      {evidence.footnotes && (
        <ul className="notes" aria-label="Footnotes">
          {evidence.footnotes.map(({ mark, text }) => (
            <li key={mark + text}>{`${mark}: ${text}`}</li>
          ))}
        </ul>
      )}
      <details>
        <summary>SQL</summary>
        <pre>{`${evidence.sql}\n-- parameters: ${JSON.stringify(evidence.parameters)}`}</pre>
      </details>
    </section>
  );
}
