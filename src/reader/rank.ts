/** What each feature of a candidate is worth. They are set by reasoning about each feature, and are not fitted. */
const WEIGHTS = {
  /** Words of the question that the plan or its table accounts for. */
  words: 1,
  /** Words that it leaves out, and words that it takes as part of a nearby name. */
  doubts: -1.2,
  toleratedWords: -0.2,

  // How a field is named.
  linked: 0.5,
  linkedCover: 1.8,
  askedCover: 1.8,
  wholeName: 0.4,
  quotedHeader: 0.8,
  phraseGaps: -0.7,
  askedDistance: -0.6,
  looseLink: -1,
  plainQuantity: 0.7,
  unnamed: -0.4,
  family: 0.35,
  takesAskedPhrase: -1.5,
  sharesPhrase: -0.8,
  hasAnswer: 1.5,
  sharesHead: 0.5,
  namedAgain: 0.5,
  labelAnswer: 0.5,
  impliedCondition: 0.3,
  strayPhrase: -0.3,

  // Whether a value belongs in its column. No feature looks at whole rows, which would turn false claims true.
  textHeld: 1.2,
  heldLength: 0.8,
  textAbsent: -0.9,
  heldElsewhere: -1.5,
  shapeFits: 0.8,
  numberHeld: 0.5,
  heldDigits: 1.8,
  numberAbsent: -0.4,
  absentDigits: -1,
  outOfRange: -0.6,
  dateFits: 0.8,
  sameUnit: 1,
  convertibleUnit: 0.6,
  wrongUnit: -1,
  unitUnknown: -0.2,
  guessedWords: -1.1,
  ignoresContaining: -0.8,
  wordAsValue: -1.6,
  insidePhrase: -2.2,

  // How conditions go together.
  continuesList: 1,
  extendsName: 0.7,
  asksWhatIsGiven: -1.5,
  breaksList: -1.5,
  repeatsField: -4,

  // The table.
  rareTopicWords: 0.7,
  noData: -0.9,
  join: -2,
};

export type Features = Partial<Record<keyof typeof WEIGHTS, number>>;

/** The one scoring function. */
export function scoreOf(features: Features): number {
  let score = 0;
  for (const name in features) score += WEIGHTS[name as keyof Features] * (features[name as keyof Features] ?? 0);
  return score;
}

export function scoreOfAll(parts: readonly Features[]): number {
  return parts.reduce((sum, part) => sum + scoreOf(part), 0);
}
