import { OPPOSITE } from "../../plan/parts.ts";
import type { Operator } from "../../plan/plan.ts";
import type { Cue } from "../mentions/cues.ts";
import { indicesOf, isLogical, isRowNoun, overlaps, type Token } from "../mentions/tokens.ts";
import type { ValueMention } from "../mentions/value.ts";
import { SETTINGS } from "../vocabulary/cues.ts";
import { BREAKS } from "../vocabulary/english.ts";
import type { Blank, Wording } from "./wording.ts";
import { holds, isSmall } from "./wording.ts";

export function operatorOf(wording: Wording, blank: ValueMention): Operator | undefined {
  const { lattice, links, freeCues } = wording;
  const { tokens, values } = lattice;
  const isRange = blank.isUpperEnd || values.some(({ isUpperEnd, from }) => isUpperEnd && from === blank.to);
  if (blank.hedge || isRange) return undefined;
  const isBreak = (at: number): boolean => (BREAKS[tokens[at]?.lower ?? "."] ?? 0) > 0.5;
  const clause = { from: blank.from, to: blank.to };
  while (!isBreak(clause.from - 1)) clause.from--;
  while (!isBreak(clause.to)) clause.to++;
  const near = freeCues.filter((cue) => overlaps(cue, clause) && !overlaps(cue, blank));
  const denials = near.filter(({ kind, name }) => kind === "deny" || /^(not|except|none)$/.test(name));
  if (denials.length > 0) return denials.every(({ to }) => to === blank.from) ? OPPOSITE[blank.op] : undefined;
  if (blank.op !== "=") return surelyCompares(wording, blank) ? blank.op : undefined;
  if (near.some((cue) => saysContains(wording, cue, blank))) return "contains";
  const mayOrder =
    near.some(({ kind, name }) => /^(comparative|superlative|level|than)$/.test(kind) || /^[!<>]=$/.test(name)) ||
    indicesOf(clause).some((at) => isLogical(tokens[at] as Token) && !links.some(({ words }) => words.has(at)));
  const isCopula = (token: Token): boolean => isSmall(token) || /^(equals?|value)$/.test(token.lower);
  return !mayOrder && followsName(wording, blank.from, isCopula) ? "=" : undefined;
}

/** Whether it follows a column's name, other than one that belongs to the value before. */
function followsName({ lattice, links, blanks }: Wording, at: number, mayStandBetween = isSmall): boolean {
  const endsValue = (from: number): boolean =>
    blanks.some((blank) => blank?.unit && blank.core.to <= from && from <= blank.to);
  return links.some(
    ({ from, to }) => to <= at && !endsValue(from) && lattice.tokens.slice(to, at).every(mayStandBetween),
  );
}

/** "A gap under 2 eV" does, but "run under 2 bar" gives a setting, and "a band minimum of 2 eV" a name. */
function surelyCompares(wording: Wording, { from, core }: ValueMention): boolean {
  const lead = wording.lattice.tokens[from]?.lower ?? "";
  const endsName = wording.links.some(
    (link) => link.words.has(from - 1) && link.words.has(from) && core.from > from + 1,
  );
  return !endsName && !lead.startsWith("reach") && (!SETTINGS.includes(lead) || followsName(wording, from));
}

/** "A formula containing X" does, but not "a sample containing the metal X". */
function saysContains(wording: Wording, { kind, from, to }: Cue, blank: ValueMention): boolean {
  const isNameless = !wording.links.some((link) => link.from >= to && link.to <= blank.from);
  const isPlain = (token: Token): boolean => isSmall(token) || (token.kind === "filler" && !isRowNoun(token));
  return (
    kind === "contains" &&
    !blank.unit &&
    to <= blank.from &&
    blank.from - to <= 2 &&
    isNameless &&
    followsName(wording, from, isPlain)
  );
}

export function testsIn(wording: Wording): string[] {
  const { text, tokens, values } = wording.lattice;
  return values.flatMap((value) => {
    const { kind, isLiteral, core, op, from, to } = value;
    const start = op === "=" ? from - 1 : from;
    const isTest =
      kind === "number" &&
      isLiteral &&
      wording.free.includes(core.from) &&
      (op === "=" ? tokens[start]?.text === "=" : surelyCompares(wording, value));
    return isTest ? text.slice(tokens[start]?.start, tokens[to - 1]?.end) : [];
  });
}

/** Whether "or" alone joins two blanks. */
export function isEither({ links, freeCues }: Wording, first: Blank, second: Blank): boolean {
  if (!first || !second) return false;
  const joiners = freeCues
    .filter(
      ({ kind, from, phrase }) =>
        kind === "joiner" && phrase !== "," && holds({ from: first.to, to: second.from }, from),
    )
    .filter(({ from }) => !links.some((link) => holds(link, from)));
  const last = joiners.at(-1);
  return (
    last?.phrase === "or" &&
    joiners.length === 1 &&
    (last.from <= first.to + 1 || links.some(({ to }) => to === last.from))
  );
}
