// Where limits such as "<0.1" leave an answer open, the answer from the exact values is offered, and not given.
import type { Catalog } from "../catalog/catalog.ts";
import type { Column } from "../catalog/table.ts";
import { elementWithSymbol } from "../notation/elements.ts";
import { planColumns, planTables } from "../plan/parts.ts";
import type { Plan } from "../plan/plan.ts";

/** Stands in a question for the name of the column that has the limits. */
const IT = "\ue000";
const EXACT = "(?:quantifi(?:ed|able)|detect(?:ed|able)|measurable|numeric(?:al)?|uncensored)";
const VALUES = "(?:values?|numbers?|amounts?|results?|concentrations?|levels?)";
const IS = "(?:(?:is|are|was|were|has been|could be) )";
const STATE = `(?:${IS}?(?:${EXACT}|(?:given |reported )?as a number|above the (?:(?:detection|quantification) limit|limit of|LO[DQ]))|${IS}measured)`;
const UNDENIED = String.raw`(?<!\b(?:not|non|un|no|never|without)[ -]?(?:an? |any )?)\b`;
/** Nothing follows that names another column. */
const OF_NO_OTHER = `(?! (?:of|for) (?!(?:the )?${IT}))`;
/** It is not in a clause about something else, as in "where the depth has an exact value". */
const IN_NO_OTHER_CLAUSE = String.raw`(?<!\b(?:where|when|whose|if) (?!it |there )[^${IT},]+)`;
const ASKS_FOR_EXACT = new RegExp(
  [
    `${UNDENIED}${EXACT} ${IT}`,
    `${UNDENIED}(?:exact|measured) ${IT} ${VALUES}`,
    String.raw`${IN_NO_OTHER_CLAUSE}${UNDENIED}(?:${EXACT}|exact|measured) ${VALUES}\b${OF_NO_OTHER}`,
    String.raw`${IT}(?: ${VALUES})?,? (?:(?:that|which) )?${STATE}\b`,
    String.raw`${IT}(?: ${VALUES})?(?: (?:of|in|over|for|among|across) (?:the |all )?\w+)?,? (?:where|when|if|in which) (?:it ${STATE}\b|${STATE}(?= ?(?:[?.,]|$)))`,
    String.raw`\b(?:ignoring|excluding|without|skipping|leaving out) (?:the )?(?:${IT} )?(?:limits|non-?detects)\b${OF_NO_OTHER}`,
  ].join("|"),
  "i",
);

/** Whether a question itself says to take only the plain numbers, of each column with limits that the plan uses. */
export function asksForExactValues(catalog: Catalog, question: string, plan: Plan): boolean {
  const used = planColumns(plan);
  const limited = planTables(plan)
    .flatMap((table) => catalog.table(table).columns)
    .filter(({ name, profile }) => profile?.limits && used.includes(name));
  const wordings = limited.length > 0 ? limited.map((column) => marking(column, question)) : [question];
  return wordings.every((wording) => ASKS_FOR_EXACT.test(wording));
}

/** The question with `IT` for the column's name, whose words may come in any order. */
function marking({ name, annotation: { aliases = [] } }: Column, question: string): string {
  return [name.replace(/[([].*/, ""), ...aliases].reduce((text, one) => {
    const words = (one.match(/[\p{L}\d]+/gu) ?? []).filter((word) => !new RegExp(`^${VALUES}$`, "i").test(word));
    if (words.length === 0) return text;
    const word = `(?:${words.flatMap((own) => [own, elementWithSymbol(own)?.name ?? own]).join("|")})`;
    const whole = String.raw`(?<![\p{L}\d])${word}(?:[^\p{L}\d]+${word}){${words.length - 1}}(?![\p{L}\d])(?: ?\([^()]*\))?`;
    // Case tells the symbol As from the word "as".
    return text.replace(new RegExp(whole, "giu"), (found) => (found.length <= 2 && found !== words[0] ? found : IT));
  }, question);
}
