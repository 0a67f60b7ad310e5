import type { Table } from "./table.ts";

/** Gives each row of a stacked table its own file, and its number there. Other tables' rows stay as they are. */
export function inOwnFiles<Row extends { row: number | null }>(rows: Row[], data: Table["data"]): Row[] {
  if (data?.kind !== "parquet" || !data.stack) return rows;
  const { files, stride } = data.stack;
  const places = files.flatMap(({ file, parts }) =>
    parts.map(({ sheet }) => (sheet !== undefined && parts.length > 1 ? `${file}, sheet ${sheet}` : file)),
  );
  return rows.map((one) =>
    one.row === null
      ? one
      : { ...one, row: one.row % stride, file: places[Math.floor(one.row / stride)], storedRow: one.row },
  );
}
