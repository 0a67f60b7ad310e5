// An answer as a person would quote it. The terminal, LaTeX, a study's report and the workbench share it.
import type { Cell, Row } from "../plan/answer.ts";
import { grouped, listed } from "../support/words.ts";
import { headingOf } from "./heading.ts";
import type { Details, Reply } from "./reply.ts";

/** A number that needs more digits than this was worked out, not typed. */
const TYPED_DIGITS = 10;
const [WORKED_DIGITS, MEAN_DIGITS, SD_DIGITS] = [6, 4, 3];

function toDigits(value: number, digits: number): string {
  const whole = Math.floor(Math.log10(Math.abs(value))) + 1;
  const text = value.toPrecision(Math.min(12, Math.max(digits, whole > 15 ? 0 : whole)));
  // A zero at the end counts where digits after it were dropped.
  return Number(text) === Number(value.toPrecision(13)) || text.includes("e") ? String(Number(text)) : text;
}

/** A number without the digits that say nothing. A mean keeps two digits of its SD, however small that is beside it. */
export function sensible(value: number, sd?: Cell): string {
  if (Number.isInteger(value) && Math.abs(value) < 1e15) return String(value);
  if (typeof sd === "number" && sd > 0)
    return toDigits(
      value,
      Math.max(MEAN_DIGITS, Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(sd)) + 2),
    );
  const isTyped = Number(value.toPrecision(TYPED_DIGITS)) === Number(value.toPrecision(13));
  return toDigits(value, isTyped ? TYPED_DIGITS : Math.max(WORKED_DIGITS, Math.floor(Math.log10(Math.abs(value))) + 4));
}

const spreadText = (sd: number): string => (sd === 0 ? "0" : toDigits(sd, SD_DIGITS));
const cellText = (cell: Cell | undefined): Cell => (typeof cell === "number" ? sensible(cell) : (cell ?? null));

/** "35.2 %", and what stands beside it: "SD 4.1 %, n = 12", or "Sample: A7". */
export function quotedNumber(
  answer: number,
  { unit, details }: Pick<Reply, "unit" | "details">,
): { value: string; beside: string } {
  const [first = {}] = details?.rows ?? [];
  const withUnit = (text: string): string => (unit ? `${text} ${unit}` : text);
  if (details?.about === "spread") {
    const sd = typeof first.SD === "number" ? `SD ${withUnit(spreadText(first.SD))}, ` : "";
    return { value: withUnit(sensible(answer, first.SD)), beside: `${sd}n = ${grouped(Number(first.n))}` };
  }
  const spread =
    details?.rows.length === 1
      ? details.columns.find((name) => name.endsWith(" uncertainty") && details.units[name] === unit)
      : undefined;
  const names = details?.columns.filter((name) => name !== spread) ?? [];
  const holders = (details?.rows ?? []).map((row) =>
    names.flatMap((name) => (row[name] === null ? [] : `${name}: ${cellText(row[name])}`)).join(", "),
  );
  const beside = [...new Set(holders), ...(details?.truncated ? ["more rows"] : [])];
  return {
    value: withUnit(`${sensible(answer)}${spread ? ` ± ${cellText(first[spread])}` : ""}`),
    beside:
      beside.length > 1 ? `a tie: ${listed([beside.slice(0, -1).join("; "), beside.at(-1) ?? ""])}` : beside.join(""),
  };
}

/** The headings of a row answer with its details, and a way to word each row. A ± joins the number that it belongs to. */
export function quotedRows({ columns = [], units = {}, details }: Pick<Reply, "columns" | "units" | "details">): {
  header: string[];
  cellsOf(row: Row): Cell[];
} {
  const spreads = new Map(Object.entries(details?.spreads ?? {}));
  const isJoined = (name: string | undefined): boolean =>
    name?.endsWith(" uncertainty") === true && !columns.includes(name);
  const added = details?.columns.filter((name) => !isJoined(name)) ?? [];
  const sds = [...spreads.values()].filter((name) => !isJoined(name));
  const own = columns.flatMap((name) => [name, ...added.filter((one) => one === spreads.get(name))]);
  const names = [...new Set([...own, ...added])];
  const unitOf = new Map(Object.entries({ ...units, ...details?.units }));
  const cellsOf = (row: Row): Cell[] =>
    names.map((name) => {
      const [cell, partner] = [row[name], spreads.get(name)];
      if (typeof cell !== "number") return cell ?? null;
      const spread = partner === undefined ? null : (row[partner] ?? null);
      if (isJoined(partner)) return spread === null ? sensible(cell) : `${sensible(cell)} ± ${cellText(spread)}`;
      return sds.includes(name)
        ? spreadText(cell)
        : sensible(cell, sds.includes(partner ?? "") && !partner?.endsWith(" uncertainty") ? spread : null);
    });
  return { header: names.map((name) => headingOf(name, unitOf.get(name))), cellsOf };
}

/** Each row of an answer with its own details. */
export function withOwnDetails(rows: readonly Row[], details: Details | undefined): Row[] {
  return rows.map((row, at) => ({ ...row, ...details?.rows[at] }));
}
