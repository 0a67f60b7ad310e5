import type { Aggregate, Operator } from "../../../plan/plan.ts";

const MORE = "greater|more|higher|larger|bigger|longer|later|hotter|wider|heavier";
const LESS = "less|lower|smaller|fewer|shorter|earlier|colder|narrower|lighter";
const NOT = "(?:no|not|n't|never)";

const before = (words: string): RegExp => new RegExp(`(?:^|(?<![\\p{L}])|(?=[^\\p{L}]))(?:${words})[\\s"'“(]*$`, "iu");
const after = (words: string): RegExp =>
  new RegExp(`^[^,;?]{0,25}?\\b(?:or|and) (?:${words})\\b(?! than| \\S*$)`, "iu");

/** Comparison words that end just before a value. The first that fits counts, so longer phrases come first. */
export const CUES_BEFORE: [RegExp, Operator][] = [
  [
    before(
      `>=|≥|at least|(?:on|in) or after|(?:${MORE}) than or equal to|(?:at|equal to) or (?:above|(?:${MORE}) than)|${NOT} (?:(?:${LESS}) than|below|under)`,
    ),
    ">=",
  ],
  [
    before(
      `<=|≤|at most|(?:on|in) or before|up to|(?:${LESS}) than or equal to|(?:at|equal to) or (?:below|(?:${LESS}) than)|${NOT} (?:(?:${MORE}) than|above|over|exceed\\w*)`,
    ),
    "<=",
  ],
  [before("!=|≠|not|other than|not equal to|differs? from|different from|except|excluding|anything but"), "!="],
  [before(`>|above|exceed\\w*|surpass\\w*|beyond|in excess of|(?:${MORE}) than`), ">"],
  [before(`<|below|beneath|(?:${LESS}) than`), "<"],
  [before("substring|keyword|(?:starts?|starting|begins?|beginning|ends?|ending) with"), "contains"],
];

/** These compare only straight after their column's name: "a gap under 2 eV", but "run under 2 bar". */
export const WEAK_CUES_BEFORE: [RegExp, Operator][] = [
  [before("over|after"), ">"],
  [before("under|before"), "<"],
  [before("contains?|containing|includes?|including|mentions?|mentioning"), "contains"],
];

export const CUES_AFTER: [RegExp, Operator][] = [
  [after(`${MORE}|above|over|up`), ">="],
  [after(`${LESS}|below|under`), "<="],
];

export const EQUALS_BEFORE = before("=|is|are|of|at|equals?|equal to|exactly");

/** Any word that could order a value, wherever it stands. */
export const ORDER_WORD = new RegExp(
  `[<>≤≥]|\\b(?:${MORE}|${LESS}|than|above|below|over|under|least|most|up|exceed\\w*|between|from|within|since|until|before|after|beyond|minimum|maximum|short|top\\w*|reach\\w*|threshold|range)\\b`,
  "i",
);

export const AGGREGATE_CUES: [RegExp, Aggregate[]][] = [
  [/\b(average\w*|mean)\b/gi, ["avg"]],
  [/\b(median|middle)\b/gi, ["median"]],
  [/\b(sum\w*|add\w* up|combined|cumulative)\b/gi, ["sum"]],
  [/\btotal\b/gi, ["sum", "count"]],
  [/\b(min|minimum|minimal|lowest|smallest|shortest|earliest|(?<!at )least|how low)\b/gi, ["min"]],
  [/\b(max|maximum|maximal|highest|largest|greatest|longest|latest|peak|top|how high)\b/gi, ["max"]],
  [
    /\b(how many|count(?: of)?|number of)\b(?! (?:of |the )?(?:distinct|different|unique))/gi,
    ["count", "count_distinct"],
  ],
  [/\b(how many|count(?: of)?|number of)(?: the)? (?:distinct|different|unique)\b/gi, ["count_distinct"]],
  [/\b(standard deviation|spread)\b/gi, ["stddev"]],
];

/** Words that pass a judgment which no equality on the stated values can test. */
export const JUDGING_WORD =
  /\b((?:un|meta)?stable|stabili[sz]ed|(?:in)?effective|efficient|optimal|optimi[sz]ed|suitable|sufficient|ideal|promising|favou?rable|superior|good|poor|high(?:er|ly)?|low(?:er)?|strong|weak|typical|unusual|significant(?:ly)?|improve[sd]?|enhance[sd]?|increase[sd]?|decrease[sd]?|maximi[sz]es?|minimi[sz]es?|always|only|never)\b/gi;

/** Words that name no column. */
export const FILLERS = new Set(
  `the of in on at to for with and or is are was were be by as from that this its it has have had do does there any
  when where which what whose who if than per each value values given used using`.split(/\s+/),
);
