import { hint } from "../support/command-hints.ts";
import { counted, grouped, listed } from "../support/words.ts";
import type { Refreshed } from "./refresh.ts";

const MOST_NAMES = 10;

/** What a refresh did to one table, with a line for each kind of change. */
export function refreshedText({ name, status, source, rows, rowsBefore, columns, files }: Refreshed): string {
  const headlines = {
    refreshed: `refreshed, ${counted(rows, "row")}${rows === rowsBefore ? ", as many as before" : ` (it had ${grouped(rowsBefore)})`}`,
    unchanged: "unchanged",
    gone: `its source ${source} has gone, so it stays as it was`,
    no_source: `the place of its file is not known, so it stays as it was. Add the file again in its place ${hint("--replace")}`,
    failed: "its source could not be read, so it stays as it was",
  };
  const details = Object.entries({
    "New files": files?.added,
    "Changed files": files?.changed,
    "Removed files": files?.removed,
    [`Gone, with their rows kept until you drop them ${hint("--prune")}`]: files?.gone,
    "New columns": columns.added,
    "Columns no longer there": columns.removed,
    "Columns with other values": rows === rowsBefore ? columns.changed : [],
  }).flatMap(([label, names = []]) => {
    const shown =
      names.length > MOST_NAMES
        ? [...names.slice(0, MOST_NAMES - 1), `${grouped(names.length - MOST_NAMES + 1)} more`]
        : names;
    return names.length > 0 ? `  ${label}: ${listed(shown)}` : [];
  });
  return [`${name}: ${headlines[status]}`, ...details].join("\n");
}
