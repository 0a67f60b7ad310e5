import { isNumeric, namesGroups } from "../lexicon/fields.ts";
import { isParticiple, isRowNoun } from "../mentions/tokens.ts";
import type { Clause } from "./conditions.ts";
import type { Draft } from "./draft.ts";

const AMOUNT = /^(yield|loading|capacity|ratio|content|amount|concentration|rate|fraction|percentage)s?$/;

export function beyondOneRow(words: string): string {
  return `"${words}" speaks of several rows together, and conditions hold row by row.`;
}

/** Doubts a lookup or filter whose words are all placed, but which would still answer another question. */
export function reviewOverreach(draft: Draft, clauses: readonly Clause[]): void {
  const { tokens, fields } = draft.context;
  const words = tokens.map(({ lower }) => lower);
  const quantifier = words.find((word, at) => {
    if (word === "only")
      return (isParticiple(tokens[at + 1]) || /^(with|on|in|at)$/.test(words[at + 1] ?? "")) && words[0] === "which";
    if (word === "both")
      return (
        clauses.some(({ isChoice, from, field }) => isChoice && field.names.length === 1 && Math.abs(from - at) < 4) &&
        words[0] === "which"
      );
    return (word === "never" || word === "always") && clauses.length > 0;
  });
  if (quantifier) draft.doubts.push(beyondOneRow(quantifier));
  const absence = absenceFromGroup(draft, clauses);
  if (absence) draft.refuse(beyondOneRow(absence));

  for (const { field, cover, from, to } of draft.answers) {
    const { name } = field.column;
    const head =
      AMOUNT.test(words[to] ?? "") &&
      !draft.explained.has(to) &&
      tokens[to + 1]?.kind !== "content" &&
      /^(of|for|in|on|at|\?|)$/.test(words[to + 1] ?? "");
    const asksAmount = head || words.slice(from - 2, from).join(" ") === "how much";
    const isVague = cover < 0.1 && tokens.slice(from, to).every(({ kind }) => kind !== "content");
    if (isVague || (asksAmount && !isNumeric(field)) || (head && cover < 0.6))
      draft.doubts.push(`The nearest column, ${name}, may not be what is asked for.`);

    // "The band gap of MoS2" is about the row's own formula, and not about an additive that it has.
    const subject = draft.bindings.find(
      ({ value, phrase }) => !phrase && value.formula && !value.element && value.from === to + 1 && words[to] === "of",
    );
    const own = fields.find(({ column, names }) => names.length === 1 && column.type === "text");
    if (
      subject &&
      own?.column.annotation.holds === "formula" &&
      own !== subject.field &&
      subject.field.column.annotation.holds === "formula"
    ) {
      draft.doubts.push(
        `${subject.value.text} is not in ${own.column.name}, only in ${subject.field.column.name}. Name that column if it is meant.`,
      );
    }
  }
}

/** "Which metals have no run on CeO2?" does not ask for the metals that have a run on something else. */
function absenceFromGroup(draft: Draft, clauses: readonly Clause[]): string | undefined {
  const { tokens, lexicon } = draft.context;
  for (const { from: start, to, field, isNegated } of clauses) {
    const isFlag = field.flag !== undefined && !field.flag.isAmount;
    const from = isFlag ? start - 1 : start;
    if (!isNegated || !/^(no|without)$/.test(tokens[from]?.lower ?? "")) continue;
    if (!isFlag && !draft.bindings.some((binding) => binding.field === field)) continue;
    const noun = from + (/^(an?|any)$/.test(tokens[from + 1]?.lower ?? "") ? 2 : 1);
    const isOfGroup = draft.phrases.some(({ to: end, cover, field: subject }) => {
      const isSubject = end === from - 1 && /^(has|have|had)$/.test(tokens[end]?.lower ?? "");
      return isSubject && namesGroups(subject, lexicon.table.rows) && cover > 0.6 && !isRowNoun(tokens[end - 1]);
    });
    if (isOfGroup || (isRowNoun(tokens[noun]) && !draft.explained.has(noun))) return draft.textOf({ from, to });
  }
  return undefined;
}
