import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactElement } from "react";
import { shownCell } from "../format.ts";

export interface GridColumn {
  name: string;
  /** Shown after the name, such as a unit. */
  detail?: string | null;
  isNumeric?: boolean;
  /** How a plan used the column. */
  use?: "answer" | "condition";
}

export interface Sort {
  column: string;
  descending: boolean;
}

interface GridProps {
  label: string;
  columns: GridColumn[];
  rows: { row?: number | null; cells: Record<string, string | number | null> }[];
  /** Rounds numbers to this many significant digits. */
  digits?: number;
  sort?: Sort;
  onSort?(sort: Sort | undefined): void;
}

function endsInDetail({ name, detail }: GridColumn): boolean {
  return !detail || name.includes(`(${detail})`) || name.endsWith(` ${detail}`) || name.endsWith(`[${detail}]`);
}

export function Grid({ label, columns, rows, digits, sort, onSort }: GridProps): ReactElement {
  const isNumbered = rows.some(({ row }) => typeof row === "number");
  const classOf = ({ isNumeric, use }: GridColumn): string =>
    `${isNumeric ? "numeric" : ""} ${use ? `used-${use}` : ""}`;
  const lines = rows.map((line, place) => ({ ...line, place }));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it only once it has the focus
    <section className="grid" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {isNumbered && <th className="row-number">Row</th>}
            {columns.map((column) => {
              const order = sort?.column === column.name ? (sort.descending ? "descending" : "ascending") : undefined;
              const next =
                order === "descending" ? undefined : { column: column.name, descending: order !== undefined };
              const title = (
                <span className="title">
                  {column.name} {!endsInDetail(column) && <small>{column.detail}</small>}
                </span>
              );
              return (
                <th key={column.name} scope="col" className={classOf(column)} aria-sort={order} title={column.name}>
                  {onSort ? (
                    <button type="button" onClick={() => onSort(next)}>
                      {title} {order && (sort?.descending ? <ArrowDown /> : <ArrowUp />)}
                    </button>
                  ) : (
                    title
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {lines.map(({ row, cells, place }) => (
            <tr key={place}>
              {isNumbered && <td className="row-number">{row}</td>}
              {columns.map((column) => {
                const text = shownCell(Object.hasOwn(cells, column.name) ? cells[column.name] : null, digits);
                return (
                  <td key={column.name} className={classOf(column)} title={text.length > 30 ? text : undefined}>
                    {text}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
