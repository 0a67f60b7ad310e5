import type { Table } from "../../catalog/table.ts";
import { AGGREGATE_WORDS } from "../../plan/describe.ts";
import type { OrderOperator } from "../../plan/plan.ts";
import { labelOf, stemsOf } from "./labels.ts";
import { parseText, type Slot } from "./slots.ts";
import type { TemplateBody } from "./template.ts";

/** The words that end just before a slot, and the operators that they allow. The first that fits counts. */
const CUES_BEFORE: [RegExp, OrderOperator[]][] = [
  [
    /(at least|no (less|lower|fewer) than|(than|above) or equal to|(at|on) or (above|after)|minimum of|since|≥|>=)$/,
    [">="],
  ],
  [
    /(at most|no (more|higher|greater) than|not exceed(ing)?|(than|below) or equal to|(at|on) or (below|before)|up to|maximum of|≤|<=)$/,
    ["<="],
  ],
  [/(other than|not|except|≠|!=)$/, ["!="]],
  [
    /(\b(above|over|after|beyond|exceed(s|ing|ed)?|surpass(es|ing)?)|(greater|higher|more|larger|longer|later|bigger) than|>)$/,
    [">"],
  ],
  [/(\b(below|under|before)|(less|lower|fewer|smaller|shorter|earlier) than|<)$/, ["<"]],
  [/\bbetween$/, [">="]],
];
const CUES_AFTER: [RegExp, OrderOperator[]][] = [
  [/^\S*( \S+)? or (more|higher|greater|above|later)\b(?! than)/, [">="]],
  [/^\S*( \S+)? or (less|lower|fewer|below|earlier)\b(?! than)/, ["<="]],
];
const AGGREGATE_CUES: Record<NonNullable<TemplateBody["aggregate"]>, RegExp> = {
  avg: /\b(average|mean)\b/i,
  median: /\bmedian\b/i,
  sum: /\b(sum|total|combined|cumulative)\b/i,
  min: /\b(minim\w+|min|lowest|smallest|least|shortest)\b/i,
  max: /\b(maxim\w+|max|highest|largest|greatest|longest|peak)\b/i,
  count: /\b(how many|count|number of)\b/i,
};
const UNTESTED =
  /\b(approximately|around|near|close to|contain(s|ing)? the substring|correlat\w+|caus(e|es|ed) by|because|why)\b/i;

/** Signs that the words say something other than the template does. They hold a draft back until a person approves. */
export function doubtsOf(table: Table, template: TemplateBody): string[] {
  const { words, slots } = parseText(template.text);
  const doubts: string[] = [];
  slots.forEach((slot, at) => {
    const said = operatorsSaid(words, at);
    const closesRange = /\bbetween\s*$/i.test(words[at - 1] ?? "");
    if (!(closesRange ? ["<="] : said).includes(slot.op)) {
      doubts.push(`The words around the slot of "${slot.column}" do not say ${slot.op}.`);
    }
    const meant = closesRange ? undefined : betterColumn(table, slots, at, words);
    if (meant) doubts.push(`The words around the slot of "${slot.column}" name "${meant}".`);
  });
  const wording = words.join(" ");
  if (template.aggregate && !AGGREGATE_CUES[template.aggregate].test(wording)) {
    doubts.push(`The words do not ask for a ${AGGREGATE_WORDS[template.aggregate]}.`);
  }
  const [untested] = UNTESTED.exec(wording) ?? [];
  if (untested) doubts.push(`"${untested}" asks for something that the conditions do not test.`);
  return doubts;
}

function operatorsSaid(words: readonly string[], at: number): OrderOperator[] {
  const before = (words[at] ?? "").toLowerCase().replace(/[\s"'(]+$/, "");
  const after = (words[at + 1] ?? "").toLowerCase();
  const cue = CUES_AFTER.find(([cue]) => cue.test(after)) ?? CUES_BEFORE.find(([cue]) => cue.test(before));
  return cue?.[1] ?? ["="];
}

/** Another slot's column, where the words next to this slot name that one and not its own. */
function betterColumn(table: Table, slots: readonly Slot[], at: number, words: readonly string[]): string | undefined {
  const before = new Set(stemsOf(words[at] ?? ""));
  const after = words[at + 1] ?? "";
  const nearby = new Set([
    ...before,
    ...stemsOf(/^"? as /.test(after) ? after : (after.split(/,| and | with /)[0] ?? "")),
  ]);
  const namesOf = (column: string): string[][] => [stemsOf(column), stemsOf(labelOf(table, column).noun)];
  const share = (column: string, stems: Set<string>): number =>
    Math.max(...namesOf(column).map((name) => name.filter((stem) => stems.has(stem)).length / (name.length || 1)));
  const own = slots[at]?.column ?? "";
  if (share(own, nearby) > 0) return undefined;
  return slots.find(({ column }) => column !== own && share(column, before) >= 0.5)?.column;
}
