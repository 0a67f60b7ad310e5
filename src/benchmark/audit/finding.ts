/** Each kind of finding, and what it says. Only `wrong_answer` is proof. */
export const FINDING_KINDS = {
  wrong_answer: "the table proves the answer wrong",
  other_release: "the table seems to be another release",
  not_unique: "a lookup has several answers",
  number_as_text: "empty after an equality on a number",
  empty_answer: "the answer is empty",
  suspect_minimum: "a minimum that may be the maximum",
  rows_for_number: "a calculation answered with rows",
  impossible_answer: "the answer breaks its own conditions",
  missing_value: "a missing value used as a value",
  invalid_query: "the query cannot be run",
  unbalanced_judgments: "true and false are far from even",
  repeated_question: "the question was asked before",
  shared_template: "a template is in two splits",
  swapped_slots: "a value is worded as another column's",
  wrong_operator: "worded as another comparison",
  wrong_aggregate: "worded as another calculation",
  wrong_unit: "worded in another unit",
  unstated_condition: "a condition is only worded or only tested",
} as const;

/** The known mistakes that reproduce a recorded answer. */
export const CAUSES = {
  number_as_text: "Equality on a number seems to have been tested against text.",
  min_as_max: "The recorded value is the maximum.",
  rows_for_number: "The rows were listed instead of calculated.",
  false_claim_holds: "The claim is labelled false, but a row makes it true.",
  partial_read: "The recorded answer is what the table's first rows alone give.",
  label_as_missing: "A label such as None seems to have been read as missing.",
} as const;

export type FindingKind = keyof typeof FINDING_KINDS;
export type Cause = keyof typeof CAUSES;

export interface Defect {
  kind: FindingKind;
  detail: string;
  cause?: Cause;
}

export interface Finding extends Defect {
  file: string;
  /** Counts from 1. */
  line: number;
}

export const WORDING_KINDS: readonly FindingKind[] = [
  "swapped_slots",
  "wrong_operator",
  "wrong_aggregate",
  "wrong_unit",
  "unstated_condition",
];
