import { elementWithSymbol } from "../../notation/elements.ts";
import { isUnit } from "../../notation/units.ts";
import type { Span, Token } from "./tokens.ts";

export interface UnitMention extends Span {
  unit: string;
}

const LONGEST_UNIT_TOKENS = 12;
const SYMBOLS_THAT_ARE_UNITS = ["K", "W", "V", "C", "Pa"];
// English words that the unit library would take, as in "5 in total" or "2 points".
const NOT_UNITS =
  /^(in|a|at|as|are|each|points?|cells?|counts?|units?|us|pt|dots?|pixels?|molecules?|atoms?|sites?|particles?|gross|dozen|D|A|B|X|U|G|H|ha|rods?|bits?|cups?|gee|mass|am|has|my)$/;

/** The longest unit that starts at a token. `known` holds the catalog's own units, which need not be convertible. */
export function unitAt(
  text: string,
  tokens: readonly Token[],
  from: number,
  known: ReadonlySet<string>,
): UnitMention | undefined {
  const first = tokens[from];

  if (!first || (first.kind === "mark" && !/[%°]/.test(first.text))) return undefined;
  let found: UnitMention | undefined;
  for (let to = from + 1; to <= Math.min(tokens.length, from + LONGEST_UNIT_TOKENS); to++) {
    const [last, next] = [tokens[to - 1] as Token, tokens[to]];
    if (to > from + 1 && !last.isGlued && !continuesUnit(tokens, to - 1)) break;
    if (last.kind === "mark" && !/[%°)]/.test(last.text)) continue;
    if (next?.isGlued && (next.kind === "number" || /[_/]/.test(next.text))) continue;
    const unit = text.slice(first.start, last.end);
    if (unit.split("(").length !== unit.split(")").length) continue;
    if (unit === "F" && known.has("°F")) return { from, to, unit: "°F" };
    const isWord =
      NOT_UNITS.test(unit) ||
      /^([A-Z][a-z]?)+\d$/.test(unit) ||
      (elementWithSymbol(unit) && !SYMBOLS_THAT_ARE_UNITS.includes(unit));
    if (!isWord && (known.has(unit) || isUnit(unit))) found = { from, to, unit };
  }
  return found;
}

/** A space inside a unit stands around "per", before "%", or before a power, as in "mol g-1". */
function continuesUnit(tokens: readonly Token[], at: number): boolean {
  const [before, token, next, afterNext] = [-1, 0, 1, 2].map((offset) => tokens[at + offset]?.lower ?? "");
  if (tokens[at]?.isInBrackets && tokens.slice(Math.max(0, at - 4), at).some(({ text }) => text === "/")) return true;
  if (next === "per" && /^([A-Z]|catalyst)/.test(tokens[at]?.text ?? "")) return true;
  if (/^(per|%|\/|celsius|kelvin|fahrenheit|volts?|cent)$/.test(token ?? "")) return true;
  return (
    /^(per|°|degrees?|deg|\/)$/.test(before ?? "") || (/^[-^]$/.test(next ?? "") && /^-?[123]$/.test(afterNext ?? ""))
  );
}

/** Units that stand without a number, as in "in meV" or "(m²/g)". */
export function findBareUnits(text: string, tokens: readonly Token[], known: ReadonlySet<string>): UnitMention[] {
  return [{ lower: "," }, ...tokens].flatMap(({ lower }, at) => {
    if (!/^(in|into|as|\(|\[|to|many|most|,)$/.test(lower)) return [];
    const unit = unitAt(text, tokens, at, known);
    if (lower === "," && !/^([?,.]|please|pls|instead)$/.test(tokens[unit?.to ?? 0]?.lower ?? "?")) return [];
    return unit && (!/[([]/.test(lower) || /[)\]]/.test(tokens[unit.to]?.text ?? "")) ? [unit] : [];
  });
}
