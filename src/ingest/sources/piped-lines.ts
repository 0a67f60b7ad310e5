import { raised } from "../../papers/scripts.ts";
import type { LineFormat } from "./records.ts";

/** The line under a Markdown header, and the borders that database shells draw. */
const RULE = /^(?=.*[|+┼┬┴])(?=.*[-=─═])[\s|+:=\-─-╬]+$/;
const BAR = /(?<!\\)[|│┃║]/;
const IPAC_TYPE = /^(c(har?)?|d(ouble|ate)?|i(nt)?|l(ong)?|r(eal)?|f(loat)?)$/i;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", nbsp: " ", plusmn: "±", deg: "°", times: "×" };

/** A Markdown table, or one that a database shell drew. */
export function markdownLines(lines: readonly string[]): LineFormat | undefined {
  const first = lines.findIndex(
    (line, at) => RULE.test(line) && BAR.test(lines[at - 1] ?? "") && /[-─=]{2}|:|^\W*$/.test(line),
  );
  const rule = lines[first];
  if (rule === undefined || lines.slice(0, first - 1).some((line) => BAR.test(line) && line.split(BAR).length > 2))
    return undefined;
  // A row of lone dashes is missing values, unless the rule is written so too.
  const isRule = (line: string): boolean => line === rule || (RULE.test(line) && /[-─=═]{2}|:/.test(line));
  const hasEdges = /^\s*[|│┃║]/.test(lines[first - 1] ?? "");
  return {
    separator: "|",
    split(line) {
      if (isRule(line)) return { cells: ["---"] };
      const inner = hasEdges ? line.replace(/^\s*[|│┃║]|(?<!\\)[|│┃║]\s*$/g, "") : line;
      const parts = inner.split(BAR);
      const struck = new Set(parts.flatMap((part, at) => (/^\s*~~[^~]+~~\s*$/.test(part) ? [at] : [])));
      return { cells: parts.map(withoutMarkup), struck: struck.size > 0 ? struck : undefined };
    },
  };
}

function withoutMarkup(cell: string): string {
  if (!/[*_`~\\<&[$]/.test(cell)) return cell.trim();
  return cell
    .trim()
    .replace(/(?<![\\\w])(\*\*|__|\*|_|`|~~)(?=[^\s*])(.+?)(?<=[^\s\\])\1(?![\w*])/g, "$2")
    .replace(/(?<!\\)\[([^\]]+)\]\([^)\s]+\)/g, "$1")
    .replace(/<sup>(.*?)<\/sup>/g, (_, text: string) => raised(text))
    .replace(/^\$([-+<>]?[\d.,]+)\$$/, "$1")
    .replace(/<br ?\/?>/g, " ")
    .replace(/<\/?(sub|b|i|em|strong)>/g, "")
    .replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole)
    .replace(/\\([!-/:-@[-`{-~])/g, "$1");
}

/** An IPAC table: bars in the lines of names, types, units and nulls mark the columns, and the data have none. */
export function ipacLines(lines: readonly string[]): LineFormat | undefined {
  const start = lines.findIndex((line) => line.trim() !== "" && !line.startsWith("\\"));
  const end = lines.findIndex((line, at) => at > start && !line.startsWith("|"));
  const [names = "", types, units, nulls] = lines.slice(start, end);
  if (!/^\|.*\|\s*$/.test(names) || end < 0 || end > start + 4 || !lines[end]?.trim()) return undefined;
  if (lines.slice(end).some((line) => line.includes("|")) || lines.slice(start, end).some((line) => RULE.test(line)))
    return undefined;
  const bars = [...names.matchAll(/\|/g)].map(({ index }) => index);
  const cut = (line = ""): string[] =>
    bars.slice(1).map((bar, at) =>
      line
        .slice((bars[at] ?? 0) + (at > 0 || line[0] === "|" ? 1 : 0), bar + 1)
        .replace(/\|$/, "")
        .trim(),
    );
  const dashless = (line = ""): string[] => cut(line).map((cell) => cell.replace(/^-+|-+$/g, ""));
  const hasTypes = types !== undefined && dashless(types).every((type) => IPAC_TYPE.test(type));
  if (types !== undefined && !hasTypes) return undefined;
  const marks = cut(nulls);
  return {
    separator: "|",
    headerRows: [start + 1],
    unitsRow: units === undefined ? undefined : start + 3,
    split(line, number) {
      if (line.startsWith("\\")) return { cells: [line] };
      if (number <= end) return { cells: number === start + 1 || number === start + 3 ? dashless(line) : ["---"] };
      const words = line.trim().split(/\s+/);
      const cells =
        words.length === marks.length && bars.some((bar) => bar > 0 && /\S/.test(line[bar] ?? "")) ? words : cut(line);
      return { cells: cells.map((cell, at) => (cell === marks[at] || cell === "null" ? "" : cell)) };
    },
  };
}
