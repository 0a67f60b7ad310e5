import { CUES, type CueKind } from "../vocabulary/cues.ts";
import { AUXILIARIES, FINITE_VERBS } from "../vocabulary/english.ts";
import { termOf } from "./terms.ts";
import { isPlural, isRowNoun, mayNameRows, PhraseFinder, type Span, type Token } from "./tokens.ts";

export interface Cue extends Span {
  kind: CueKind;
}

export const SUPERLATIVES: readonly CueKind[] = ["highest", "lowest", "best", "worst"];
export const STATISTICS: readonly CueKind[] = ["avg", "median", "sum", "stddev"];

/** The terms by which a column's own name can hold a cue, as in "maximum uptake" or "total flow". */
export const CUE_TERMS = new Set(
  [...Object.values(CUES).flat(), "number", "num", "standard", "deviation"].flatMap((phrase) =>
    phrase.includes(" ") ? [] : termOf(phrase),
  ),
);

const finder = new PhraseFinder(
  Object.entries(CUES).flatMap(([kind, list]) => list.map((phrase) => [phrase, kind as CueKind] as const)),
);

export function findCues(tokens: readonly Token[]): Cue[] {
  const cues: Cue[] = [];
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at];
    // Capitals and underscores mark a name: NO is nitric oxide, and max_uptake a column.
    const isName = token?.text.length === 2 ? token.kind === "content" && token.text !== token.lower : false;
    let found =
      isName || (tokens[at + 1]?.text === "_" && tokens[at + 1]?.isGlued) || tokens[at - 1]?.text === "_"
        ? []
        : finder.at(tokens, at);
    // "The lowest first ionization energy" gives no order of rows.
    const end = found[0]?.to ?? at;
    if (end > at + 1 && tokens[end - 1]?.lower === "first" && tokens[end]?.kind === "content")
      found = finder.at(tokens.slice(0, end - 1), at);
    const isRecord =
      token?.lower === "record" && /^(the|)$/.test(tokens[at - 1]?.lower ?? "") && tokens[at + 1]?.kind === "content";
    if (isRecord && !/^(id|identifier)/.test(tokens[at + 1]?.lower ?? ""))
      cues.push({ kind: "highest", from: at, to: at + 1 });
    for (const { from, to, value: kind } of found) {
      if (kind === "not" && token?.kind === "content" && token.lower === "no") continue;
      // "What percentage of cobalt" asks for a cell, and "what percentage of alloys" for a share of the rows.
      if (kind === "beyondPlans" && token?.lower === "what" && !tokens.slice(to, to + 5).some(mayNameRows)) {
        cues.push({ kind: "ask", from, to: from + 1 });
        continue;
      }
      if (kind !== "ask" || asksHere(tokens, at)) cues.push({ kind, from, to });
    }
    at = found[0]?.to ?? at + 1;
  }
  return cues;
}

export function opensClause(tokens: readonly Token[], at: number): boolean {
  const before = tokens[at - 1];
  return !before || /^([,:;?.!]|please|you|then|and|just|only|also)$/.test(before.lower);
}

/** "List" asks only as a command, and "which" only where it does not follow its noun. */
function asksHere(tokens: readonly Token[], at: number): boolean {
  const [word, before] = [tokens[at]?.lower ?? "", tokens[at - 1]];
  if (word === "what" || word === "how") return true;
  if (!/^wh/.test(word)) return opensClause(tokens, at) && (before?.lower !== "and" || tokens[at + 1]?.lower === "the");
  if (
    /^(for|in|of|on)$/.test(before?.lower ?? "") &&
    (isPlural(tokens[at - 2]) || isRowNoun(tokens[at - 2])) &&
    tokens[at + 1]?.kind === "function"
  )
    return false;
  const isFirst = !tokens
    .slice(0, at)
    .some((_, earlier) =>
      finder.at(tokens, earlier).some(({ value }) => value === "ask" && opensClause(tokens, earlier)),
    );
  return isFirst || /^([,:;?.!]|and|me|determine|identify|find|show|list)$/.test(before?.lower ?? "");
}

/** Whether the question asks for yes or no. Words inside quoted or stored values do not count. */
export function asksYesOrNo(tokens: readonly Token[], cues: readonly Cue[], isValue: (at: number) => boolean): boolean {
  if (cues.some(({ kind, from }) => kind === "verify" && !isValue(from))) return true;
  const asked =
    cues.find(
      ({ kind, from }) => (kind === "ask" || (kind === "count" && tokens[from]?.lower === "how")) && !isValue(from),
    )?.from ?? tokens.length;
  const opener = tokens.findIndex(
    ({ lower }, at) =>
      AUXILIARIES.includes(lower) && opensClause(tokens, at) && tokens[at - 1]?.lower !== "and" && !isValue(at),
  );
  if (opener < 0 && asked === tokens.length) return tokens[0]?.lower === "any" || isStatement(tokens, cues);
  if (opener < 0 || opener > asked) return false;
  return !/^(you|i)$/.test(tokens[opener + 1]?.lower ?? "") && !/^(what|how)$/.test(tokens[asked]?.lower ?? "");
}

/** A plain statement, such as "Sample A has a gap of 3 eV.", asks whether it is true. */
function isStatement(tokens: readonly Token[], cues: readonly Cue[]): boolean {
  const verb = tokens.findIndex(({ lower }) => FINITE_VERBS.includes(lower));
  const isSubordinate = tokens.slice(0, verb).some(({ lower }) => /^(that|which|whose|where|when|if)$/.test(lower));
  const calculates = cues.some(({ kind, from }) => from < verb && (kind === "count" || STATISTICS.includes(kind)));
  return verb > 0 && !isSubordinate && !calculates;
}
