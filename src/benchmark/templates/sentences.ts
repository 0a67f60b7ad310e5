import type { Random } from "../../support/random.ts";
import { listed } from "../../support/words.ts";
import { type Label, unitWords } from "../columns/labels.ts";
import { canPossess, possessions, qualifier, statements, type Term, the, valueWords } from "./phrases.ts";
import { escaped } from "./slots.ts";
import type { TemplateBody } from "./template.ts";

/** A column that a question asks for, and the unit to name beside it. */
export interface Asked {
  label: Label;
  unit?: string;
}

export interface Outline {
  terms: Term[];
  asked: Asked[];
  /** Whether the first term's value names its row by itself, as a formula may. */
  isNamed: boolean;
}

type Aggregate = NonNullable<TemplateBody["aggregate"]>;

const ROW_NOUNS = [
  ["entry", "entries"],
  ["entry", "entries"],
  ["record", "records"],
] as const;
const AGGREGATE_WORDS: Record<Exclude<Aggregate, "count">, string[]> = {
  avg: ["average", "mean"],
  median: ["median"],
  sum: ["sum"],
  min: ["minimum", "lowest", "smallest"],
  max: ["maximum", "highest", "largest"],
};
const STARTS_LIKE_AGGREGATE =
  /^(mean|average|median|total|sum|min|max|highest|lowest|largest|smallest|shortest|longest|best|most|count|range|first|second|third)/i;

function inUnit({ unit }: Asked): string {
  return unit ? ` (in ${escaped(unitWords(unit))})` : "";
}

function askedWords(asked: readonly Asked[]): string {
  return listed(asked.map((one) => the(one.label) + inUnit(one)));
}

function nameOf({ terms: [first] }: Outline): string {
  return first ? valueWords(first, first.slot) : "";
}

export function lookupSentence(outline: Outline, random: Random): string {
  const { terms, asked, isNamed } = outline;
  const wanted = askedWords(asked);
  const is = asked.length > 1 ? "are" : "is";
  const row =
    isNamed && terms.length === 1 ? nameOf(outline) : `the ${random.pick(ROW_NOUNS)[0]} ${qualifier(terms, random)}`;
  const of = / (of|in|on|at|from) /.test(wanted) ? "for" : random.pick(["of", "for"]);
  return random.pick([
    () => `What ${is} ${wanted} ${of} ${row}?`,
    () => `What ${is} ${wanted} ${of} ${row}?`,
    () => `For ${row}, what ${is} ${wanted}?`,
    () => `${random.pick(["Give", "Report", "Find", "Look up", "State"])} ${wanted} ${of} ${row}.`,
    () => `For ${row}, ${random.pick(["give", "report"])} ${wanted}.`,
    () => `What ${is} ${wanted} when ${statements(terms, random)}?`,
  ])();
}

export function judgmentSentence(outline: Outline, random: Random): string {
  const { terms, isNamed } = outline;
  const [row, rows] = random.pick(ROW_NOUNS);
  const some = row === "entry" ? "an entry" : "a record";
  const [known, claimed] = [terms.slice(0, -1), terms.slice(-1)];
  if (isNamed && canPossess(terms.slice(1)) && random.int(3) > 0) {
    const facts = possessions(terms.slice(1), random);
    return random.pick([
      `Does ${nameOf(outline)} have ${facts}?`,
      `Is it true that ${nameOf(outline)} has ${facts}?`,
      `Is ${nameOf(outline)} listed with ${facts}?`,
    ]);
  }
  return random.pick([
    () => `Is there ${some} ${qualifier(terms, random)}?`,
    () => `Are there any ${rows} ${qualifier(terms, random)}?`,
    () => `Is it true that there is ${some} ${qualifier(terms, random)}?`,
    ...(canPossess(claimed)
      ? [() => `Does any ${row} ${qualifier(known, random)} have ${possessions(claimed, random)}?`]
      : []),
    ...(canPossess(terms) ? [() => `Does any ${row} have ${possessions(terms, random)}?`] : []),
    () => `Do the data include ${some} ${qualifier(terms, random)}?`,
  ])();
}

export function filterSentence({ terms, asked }: Outline, random: Random): string {
  const [row, rows] = random.pick(ROW_NOUNS);
  const wanted = askedWords(asked);
  const verb = random.pick(["List", "List", "Show", "Give"]);
  return random.pick([
    () => `${verb} ${wanted} for every ${row} ${qualifier(terms, random)}.`,
    () => `${verb} ${wanted} for all ${rows} ${qualifier(terms, random)}.`,
    () => `For all ${rows} ${qualifier(terms, random)}, ${verb.toLowerCase()} ${wanted}.`,
    ...(canPossess(terms)
      ? [() => `Which ${rows} have ${possessions(terms, random)}? ${verb} ${wanted} for each.`]
      : []),
    () => `Find all ${rows} ${qualifier(terms, random)}, and ${verb.toLowerCase()} ${wanted} for each.`,
  ])();
}

export function calculationSentence({ terms, asked: [asked] }: Outline, aggregate: Aggregate, random: Random): string {
  const rows = random.pick(ROW_NOUNS)[1];
  const group = `${rows} ${qualifier(terms, random)}`;
  if (aggregate === "count" || !asked) {
    return random.pick([
      ...(canPossess(terms) ? [`How many ${rows} have ${possessions(terms, random)}?`] : []),
      `How many ${rows} are there ${qualifier(terms, random)}?`,
      `Count the ${group}.`,
      `What is the number of ${group}?`,
    ]);
  }
  const word = random.pick(AGGREGATE_WORDS[aggregate]);
  const { noun, isSymbol } = asked.label;
  const figure =
    aggregate === "sum"
      ? `the sum of ${the(asked.label)}`
      : isSymbol || STARTS_LIKE_AGGREGATE.test(noun)
        ? `the ${word} value of ${the(asked.label)}`
        : `the ${word} ${escaped(noun)}`;
  const wanted = figure + inUnit(asked);
  const isExtreme = aggregate === "min" || aggregate === "max";
  const over = isExtreme ? "among" : random.pick(["over", "across"]);
  const verb = random.pick(isExtreme ? ["Find", "Determine", "Give"] : ["Calculate", "Compute", "Find"]);
  return random.pick([
    `What is ${wanted} ${over} ${group}?`,
    `What is ${wanted} for ${group}?`,
    `${verb} ${wanted} ${over} all ${group}.`,
    `${isExtreme ? "Among" : "For"} ${group}, what is ${wanted}?`,
  ]);
}

/** Asks one table for a recorded fact about the entity that a row of another names. `place` names that table. */
export function crossTableSentence(
  { terms, asked }: Outline,
  key: Label,
  entity: string,
  place: string,
  random: Random,
): string {
  const row = `the ${random.pick(ROW_NOUNS)[0]} ${qualifier(terms, random)}`;
  const [wanted, source] = [askedWords(asked), escaped(place)];
  return random.pick([
    `Take ${the(key)} for ${row}. What does ${source} give as ${wanted} for that ${entity}?`,
    `Find ${the(key)} for ${row}, and look up ${wanted} for that ${entity} in ${source}.`,
  ]);
}
