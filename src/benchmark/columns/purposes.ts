import type { Column, Table } from "../../catalog/table.ts";
import { conversion } from "../../notation/units.ts";
import { labelOf } from "./labels.ts";
import { quantityNamed } from "./quantities.ts";
import { countsRows, roleOf } from "./roles.ts";

/**
 * What a column is to a scientist. A question asks about what was `measured`, given what was `set` or what
 * `identifies` the row. Row numbers, citations, prose and machine-made features have `none`.
 */
export type Purpose = "identifies" | "set" | "measured" | "none";

const BOOKKEEPING = /\b(row|line|record) (number|index)\b|^(index|number|idx)$|^unnamed/i;
const MACHINE_MADE =
  /embedding|fingerprint|\blatent (vector|dim|var)|one-hot|\b(descriptor|feature|component|dim|pc)[ _]?\d| '[^']+'( |$)/i;
const OF_UNKNOWN_MEANING =
  /^(an? )?(second|another)\b.*\b(figure|value|column)\b|\b(apparently|unlabelled|undefined)\b/i;
const RESULT =
  /critical|melting|boiling|transition|onset|light-off|conversion|yield|selectivity|efficien|uptake|adsorbed|activity|produc|turnover|constant|strength|capacity|\bgap|energy|\bsize|area|loss|final|life|(atomic|molar|molecular|body) |factor|retention|pore|residual|\bvoid|empty/i;
const SETTING =
  /temperature|^[TPt]$|pressure|\btime|duration|\bflow|space velocity|loading|\bdos(e|age)|concentration|amount of|content|(share|fraction) of|\w (to \w+ |molar |feed )ratio|\bpH\b|intensity|power|wavelength|applied|\bfeed|(catalyst|sample) mass|(heating|scan|ramp) rate|\bcycle/i;
const ADDS_UP =
  /\b(mass|weight|volume|amount|cost|price|duration|hours|quantity|production|consumption|rainfall|precipitation|emissions?|sales)( of |( \w+ed)?$)/i;
const PER_SOMETHING = /\b(per|atomic|molar|molecular|specific|mean|average|relative|pore|cell|body|index)\b/i;
const SHARE_OF_MAKE_UP = /^(wt|mol|at)\.? ?%$/;
const EXTENSIVE_UNITS = ["g", "L", "mol", "s", "J"];
/** More numbered columns than this, alike but for the number, are a spectrum or a vector. */
const LONG_SERIES = 30;

const known = new WeakMap<Table, Map<string, Purpose>>();

export function purposeOf(table: Table, column: string): Purpose {
  if (!known.has(table)) known.set(table, purposesOf(table));
  return known.get(table)?.get(column) ?? "none";
}

function purposesOf(table: Table): Map<string, Purpose> {
  const stemOf = ({ name }: Column): string => labelOf(table, name).noun.replace(/\d+/g, "");
  const series = new Map<string, number>();
  for (const stem of table.columns.map(stemOf)) series.set(stem, (series.get(stem) ?? 0) + 1);
  const purposes = new Map(
    table.columns.map((column): [string, Purpose] => [
      column.name,
      (series.get(stemOf(column)) ?? 0) > LONG_SERIES ? "none" : purposeAlone(table, column),
    ]),
  );
  // Beside a yield or a strength, what a thing is made of was chosen. In an analysis of rocks it was found.
  const isPerformance = ({ name }: Column): boolean => !!quantityNamed(labelOf(table, name).noun)?.isPerformance;
  for (const { name, annotation } of table.columns.some(isPerformance) ? table.columns : []) {
    const { noun } = labelOf(table, name);
    const isShare = SHARE_OF_MAKE_UP.test(annotation.unit ?? "") && !RESULT.test(noun) && !quantityNamed(noun);
    if (isShare && purposes.get(name) === "measured") purposes.set(name, "set");
  }
  if ([...purposes.values()].includes("measured")) return purposes;
  // Something was measured: in a log of temperatures, they were. Results usually come last.
  const numbers = table.columns.filter(
    (column) => purposes.get(column.name) === "set" && roleOf(table, column) === "measure",
  );
  const varied = numbers.filter(({ profile }) => (profile?.distinct ?? 0) > table.rows / 2);
  for (const { name } of varied.length > 0 ? varied : numbers.slice(-1)) purposes.set(name, "measured");
  return purposes;
}

function purposeAlone(table: Table, column: Column): Purpose {
  const { noun } = labelOf(table, column.name);
  const role = roleOf(table, column);
  const { distinct = table.rows, missing = 0 } = column.profile ?? {};
  const isVaried = distinct > 0.6 * (table.rows - missing) && missing < table.rows / 2;
  const cites = column.annotation.holds === "doi" || column.annotation.holds === "reference";
  if (role === "prose" || cites || BOOKKEEPING.test(noun) || MACHINE_MADE.test(noun)) return "none";
  if (role === "id" && countsRows(table, column)) return "none";
  if (OF_UNKNOWN_MEANING.test(column.annotation.meaning ?? "")) return "none";
  if (role === "id" || role === "category") return isVaried ? "identifies" : "set";
  if (role !== "measure") return "set";
  if (/\bloading$/.test(noun)) return "set";
  if (RESULT.test(noun)) return "measured";
  return SETTING.test(noun) || (distinct <= 8 && table.rows - missing >= 5 * distinct) ? "set" : "measured";
}

/** Whether a sum of the column over rows means anything, as that of masses does and that of temperatures does not. */
export function isAdditive(table: Table, { name, annotation: { unit } }: Column): boolean {
  const { noun } = labelOf(table, name);
  const isExtensive = !unit || (!/\/|-\d|⁻/.test(unit) && EXTENSIVE_UNITS.some((other) => conversion(unit, other)));
  return isExtensive && ADDS_UP.test(noun) && !PER_SOMETHING.test(noun);
}
