// The columns that tell a stack's files apart: the file, the sheet, the parts of its name, and the settings that differ.
import { isMissingMark, readNumber } from "../../notation/cell-number.ts";
import { unitInHeader } from "../../notation/stated-unit.ts";
import { type ReadTable, readTable } from "../read-table.ts";
import type { Grid } from "../sources/grid.ts";
import { SETTINGS_KIND, settledFor } from "./doubt-scope.ts";
import { commonest } from "./line-up.ts";
import type { ReadFile } from "./member.ts";
import type { Reading } from "./read-member.ts";
import { isQuantityWithWords, unitsAmong, withDecimalPoints } from "./setting-numbers.ts";
import { DATE_LINE, type Settings, UNNAMED } from "./settings.ts";
import { keyOf } from "./shape.ts";

const MOST_COLUMNS = 100;
const MOST_NAME_WORDS = 4;

/** What is known of one member beside its rows. */
export interface Labels extends Pick<ReadFile, "conventions"> {
  file: string;
  sheet?: string;
  fromName: Settings;
  settings: Settings;
}

interface Typed {
  name: string;
  cells: string[];
}

/**
 * A table with a row for each member, typed as a file's cells are. `taken` has the names of the data's own columns, and
 * `earlier` those that this gave before, which stay though they no longer differ.
 */
export async function fileColumns(
  members: readonly Labels[],
  taken: readonly string[],
  earlier: readonly string[],
  { options, settled, firstKinds, workspace }: Reading,
): Promise<ReadTable | undefined> {
  const hasSheets =
    (earlier.includes("Sheet") && members.some(({ sheet }) => sheet !== undefined)) ||
    members.some(({ file, sheet }, at) => file === members[at - 1]?.file && sheet !== members[at - 1]?.sheet);
  const keys = new Set(taken.map((name) => keyOf(name, unitInHeader(name))));
  const apart = ({ name, cells }: Typed, rename: (name: string) => string): Typed => {
    const key = keyOf(name, unitInHeader(name));
    if (keys.has(key)) return apart({ name: rename(name), cells }, rename);
    keys.add(key);
    return { name, cells };
  };
  const places = [
    { name: "File", cells: members.map(({ file }) => file) },
    ...(hasSheets ? [{ name: "Sheet", cells: members.map(({ sheet = "" }) => sheet) }] : []),
  ].map((column) => apart(column, (name) => `Source ${name.toLowerCase()}`));
  const fromNames = linedUp(
    members.map(({ fromName }) => fromName),
    earlier,
  );
  const repeatsName = ({ name, cells }: Typed): boolean =>
    fromNames.some((other) => other.name === name && other.cells.join() === cells.join());
  const settings = linedUp(withDecimalPoints(members), earlier).filter((column) => !repeatsName(column));
  const differs = ({ cells }: Typed): boolean => new Set(cells).size > 1;
  // Several lines with no name may each be a "Title".
  const stays = (column: Typed): boolean =>
    (earlier.includes(`Set ${column.name}`) ||
      (earlier.includes(column.name) && ![...places, ...fromNames].some(({ name }) => name === column.name))) &&
    column ===
      (settings.find((one) => one.name === column.name && differs(one)) ??
        settings.find(({ name }) => name === column.name));
  const differing = settings.filter((column) => differs(column) || stays(column));
  const columns = [
    ...places,
    ...fromNames.map((column) => apart(column, (name) => `Named ${name}`)),
    ...differing.slice(0, MOST_COLUMNS).map((column) => apart(column, (name) => `Set ${name}`)),
  ];
  const lines = [
    columns.map(({ name }) => name),
    ...members.map((_, at) => columns.map(({ cells }) => cells[at] ?? "")),
  ];
  const head = lines.map((cells, at) => ({ number: at + 1, cells }));
  const grid: Grid = { settings: { format: "settings" }, notes: [], isTidy: true, rows: () => [head] };
  const { dateOrder, number = [], text = [] } = options;
  const quantities = columns.flatMap(({ name, cells }) => (isQuantityWithWords(name, cells) ? name : []));
  const given = { dateOrder, number: [...number, ...quantities], text: [...text, ...places.map(({ name }) => name)] };
  const table = await readTable({ grid, head, isWhole: true }, given, settledFor(SETTINGS_KIND, settled, firstKinds), {
    ...workspace,
    onStep() {},
  });
  if (!table) return undefined;
  // 250 and 250.0 are one setting.
  const fixed = [...earlier, ...columns.slice(0, places.length + fromNames.length).map(({ name }) => name)];
  const kept = table.columns.filter(
    ({ name, profile }) => fixed.includes(name) || profile?.distinct !== 1 || profile.missing > 0 || profile.limits,
  );
  for (const { name, type, annotation, stored } of kept) {
    const cells = type === "number" ? columns.find((column) => column.name === name)?.cells : undefined;
    const others = unitsAmong(cells ?? []).filter((unit) => unit !== annotation.unit);
    if (stored && others.length > 0) stored.typedUnits = others;
  }
  const more =
    differing.length > MOST_COLUMNS ? [`Only the first ${MOST_COLUMNS} settings that differ became columns.`] : [];
  return { ...table, columns: kept, notes: [...table.notes, ...more] };
}

/** A column for each setting. A value in another unit than the column's name gives is written with its own. */
function linedUp(all: readonly Settings[], earlier: readonly string[]): Typed[] {
  const found = new Map<string, { name: string; value: string }[]>();
  const keys = new Map<string, string>();
  for (const [at, settings] of all.entries()) {
    for (const [name, value] of Object.entries(settings)) {
      const key = keys.get(name) ?? keyOf(name, unitInHeader(name));
      keys.set(name, key);
      const own = found.get(key)?.[at] ? name : key;
      const entries = found.get(own) ?? [];
      entries[at] = { name, value };
      found.set(own, entries);
    }
  }
  return [...found.values()].map((entries) => {
    const names = entries.flatMap(({ name }) => [[name, earlier.includes(name) ? all.length : 1] as const]);
    const name = commonest(names) ?? "";
    const cells = all.map((_, at) => {
      const { name: own = name, value = "" } = entries[at] ?? {};
      if (/temp|^T(?![a-z])/i.test(name) && /^-?[\d.,]+C$/.test(value)) return value.replace("C", " °C");
      const unit = own === name ? undefined : unitInHeader(own);
      const number = unit && !isMissingMark(value) ? (readNumber(value, ".") ?? readNumber(value, ",")) : undefined;
      return number && !number.unit ? `${value} ${unit}` : value;
    });
    return name.startsWith(UNNAMED) ? namedByItsStart(cells) : { name, cells };
  });
}

/** Lines such as `Catalyst Pt` and `Catalyst Ni` show their name only side by side. */
function namedByItsStart(cells: string[]): Typed {
  if (cells.every((cell) => cell === "" || DATE_LINE.test(cell))) return { name: "Date", cells };
  const lines = cells.filter(Boolean).map((cell) => cell.split(" "));
  const [first = []] = lines;
  const count = first.findIndex((word, at) => lines.some((words) => words[at] !== word || words.length === at + 1));
  if (count < 1 || lines.length < 2 || count > MOST_NAME_WORDS) return { name: "Title", cells };
  return { name: first.slice(0, count).join(" "), cells: cells.map((cell) => cell.split(" ").slice(count).join(" ")) };
}
