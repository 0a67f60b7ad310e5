// Where limits such as "<0.1" leave an answer open, the answer from the exact values is offered, and not given.
const ASKS_FOR_EXACT = new RegExp(
  [
    /(?<!\b(?:not|un) ?)\b(?:quantifi(?:ed|able)|detect(?:ed|able)|measurable|numeric(?:al)?|uncensored)\b/,
    /\b(?:exact|measured) (?:\S+ ){0,3}(?:values?|numbers?|amounts?|results?)\b|\b(?:was|were) measured\b|\bas a number\b/,
    /\babove the (?:(?:detection|quantification) limit|limit of|LO[DQ])\b/,
    /\b(?:ignoring|excluding|without|skipping|leaving out) (?:the )?(?:limits|non-?detects)\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/** Whether a question itself says to take only the values that are plain numbers. */
export function asksForExactValues(question: string): boolean {
  return ASKS_FOR_EXACT.test(question);
}
