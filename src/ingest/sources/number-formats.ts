import { SSF } from "@e965/xlsx";
import { dateOfSerial } from "../../notation/cell-date.ts";
import { looksLikeUnit } from "../../notation/stated-unit.ts";

/** Quoted and escaped text, the padding of `_x` and `*x`, and colours and locales. */
const NOT_CODE = /"([^"]*)"|\\(.)|[_*].|\[(?![hms]+\])[^\]]*\]/gi;

/** The built-in East Asian and Thai formats, whose codes a file does not hold. All are dates or times. */
export function isLocalDateFormat(id: number): boolean {
  return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
}

/** A number at full precision, unless its format gives it another sense: a date, a duration, a unit or a label. */
export function numberText(value: number, format: string, date1904: boolean): string {
  if (!Number.isFinite(value)) return "";
  const plain = Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
  if (format === "General") return plain;
  const sections = format.match(/(?:"[^"]*"|\\.|[^;])+/g) ?? [];
  const section = (value < 0 && sections[1]) || (sections[0] ?? "");
  const codes = section.replace(NOT_CODE, "");
  const scaled = (factor: number): number => Number((value * factor).toPrecision(15));
  if (!/[#?]|(?<![s.0])0|General/i.test(codes) && /[ymdhs]/i.test(codes))
    return timeText(value, format, codes, date1904);
  if (codes.includes("%")) return `${scaled(100)}%`;

  // With conditions, sections show the one value in several units.
  const [before = "", after = ""] = /\[[<>=]/.test(format) ? [] : literalsAround(section);
  const thousands = /[0#](,+)(?![0#])/.exec(codes)?.[1]?.length ?? 0;
  const limit = /^[<>≤≥]=?$/.test(before) ? before : "";
  if (looksLikeUnit(after) && !(thousands > 0 && /^[KM]$/.test(after)))
    return `${limit}${thousands > 0 ? scaled(1000 ** -thousands) : plain}${after === "%" ? "" : " "}${after}`;
  if (/^0+$/.test(codes) && Number.isInteger(value) && value >= 0) {
    if (/^\p{L}+[-_]?$/u.test(before) && !/^(USD|EUR|GBP|CHF|CNY|JPY|pH|R|kr)$/.test(before))
      return SSF.format(format, value);
    return limit + plain.padStart(codes.length, "0");
  }
  return limit + plain;
}

function literalsAround(section: string): [before: string, after: string] {
  const sides: [string, string] = ["", ""];
  let side: 0 | 1 = 0;
  for (const [whole, quoted, escaped] of section.matchAll(new RegExp(`${NOT_CODE.source}|General|E[+-]|.`, "giu"))) {
    const isDigits = /^([0#?.,]|General|E[+-])$/i.test(whole);
    if (isDigits) [side, sides[1]] = [1, ""];
    else sides[side] += quoted ?? escaped ?? (whole.length === 1 ? whole : "");
  }
  return [sides[0].trim(), sides[1].trim()];
}

function timeText(value: number, format: string, codes: string, date1904: boolean): string {
  if (/y|e/i.test(codes) && /d/i.test(codes)) return dateOfSerial(value, date1904) ?? String(value);
  const seconds = Math.round(value * 86_400_000) / 1000;
  const isClock = !/[yd]|AM\/PM/i.test(codes) && /[hs]|\[m/i.test(codes);
  if (isClock && (codes.includes("[") || !/h/i.test(codes) || (value >= 1 && value < 1000))) {
    const [size, unit] = /h/i.test(codes) ? [3600, "h"] : /m/i.test(codes) ? [60, "min"] : [1, "s"];
    return `${Number((seconds / size).toPrecision(15))} ${unit}`;
  }
  // A "date" shown without its year or day was most likely typed as a range or a ratio, such as 5-10.
  return (value >= 0 && SSF.format(format, value, { date1904 })) || String(value);
}
