// The words that ask for a figure, parted from those that name its columns and conditions. None is dropped.
import type { FigureKind, FigureSpec } from "../../figure/spec.ts";

export interface FigureRequest extends Pick<FigureSpec, "kind" | "logX" | "logY" | "fit"> {
  /** Each names a column, and may go on with conditions. */
  y: string;
  x?: string;
  series?: string;
  isPareto?: boolean;
  isArrhenius?: boolean;
  hasErrorBars?: boolean;
  /** A log scale that was asked for one quantity by its name. */
  logOf?: string;
  /** The verb, where nothing else says that a figure is meant, and it could be a column's name. */
  onlySign?: string;
}

const NOUN = "(?:plot|chart|graph|diagram|figure)s?";
const KINDS: [FigureKind | "pareto" | "arrhenius" | "any", string][] = [
  ["heatmap", `(?:heat|colou?r)[ -]?maps?(?: ${NOUN})?`],
  ["histogram", `histograms?`],
  ["box", `box(?:[ -]and[ -]whiskers?)?[ -]?${NOUN}`],
  ["bars", `(?:grouped )?(?:bar|column)[ -]?${NOUN}`],
  ["scatter", `scatter(?:[ -]?${NOUN}|gram)?`],
  ["line", `line[ -]?${NOUN}`],
  ["pareto", `pareto (?:front(?:ier)? )?${NOUN}`],
  ["arrhenius", `arrhenius ${NOUN}`],
  ["any", NOUN],
];
const KIND = KINDS.map(([name, words]) => `(?<${name}>${words})`).join("|");
const POLITE =
  "^(?:(?:please|now|then|can you|could you|would you|i want to|i(?: would|'d) like(?: to see| to)?|i (?:want|need)|let'?s),? )*";
const DRAW = "plot|draw|graph|chart|visuali[sz]e|sketch";
const NAMED = new RegExp(
  `${POLITE}(?:(?:${DRAW}|show|make|give|create|produce|generate|display)(?: me)? )?(?:(?:an?|the) )?(?<log>(?:semi-?log|log[- ]log) )?(?:${KIND})(?: of| for| showing|:)? `,
  "i",
);
const VERB = new RegExp(`${POLITE}(?<verb>${DRAW})(?: me)? `, "i");
const SHOW = new RegExp(`${POLITE}(?:(?:show|display|compare|give)(?: me)? )?`, "i");
const ENDS_IN_KIND = new RegExp(` (?:as|in) an? (?:${KIND})$`, "i");
const VARIES = /^ how (?:do(?:es)? )?(.+) (?:var(?:y|ies)|changes?|depends?) (?:with|on) /i;
const ON_AXES =
  /^ (.+?) on (?:the )?([xy])(?:[- ]axis)?,? (?:and |against )?(.+?) on (?:the )?[xy](?:[- ]axis)?(?!\w)/i;
const AGAINST = / (?:against|versus|vs\.?|as a function of|as function of|with respect to|over) /i;
const SERIES =
  /,? (?:(?:and )?(?:(?:colou?r(?:ed|-coded)?|grouped|split|separated|broken down) by|(?:with )?(?:one|a separate|separate|a) (?:line|curve|colou?r|series|bar|box)e?s? (?:per|for each|for every|by))|(?:separately )?(?:for|at|in|of) (?:each|every|(?:the )?different)|by|per|across) /gi;
const LEAD =
  ",? (?:and )?(?:(?:with|on|using|in|as|add(?:ing)?|show(?:ing)?|including|plus) )?(?:(?:an?|the|its|their) )?";
const LOG = "log(?:arithmic)?";

/** Phrases that may stand anywhere, each with what it asks for. */
const MODIFIERS: [RegExp, (found: RegExpExecArray) => Partial<FigureRequest>][] = [
  [
    new RegExp(`${LEAD}(?:log[- ]log(?: (?:scales?|axes|plot))?|${LOG} (?:axes|scales)|both axes ${LOG})(?!\\w)`, "i"),
    () => ({ logX: true, logY: true }),
  ],
  [
    new RegExp(
      `${LEAD}(?:${LOG}[- ](?:scale (?:on|for) (?:the )?|scaled )?([xy])(?:[- ](?:axis|scale))?|([xy])(?:[- ]axis)? (?:on an? |in )?${LOG}(?: scale)?)(?=$|,| (?!against|versus|vs))`,
      "i",
    ),
    ([, a, b]) => ({ [(a ?? b)?.toLowerCase() === "x" ? "logX" : "logY"]: true }),
  ],
  [
    new RegExp(
      `,? (?:with ([^,]+?) on an? ${LOG} (?:scale|axis)|(?:with|on|using) an? ${LOG} (?:scale|axis) for ([^,]+)$)`,
      "i",
    ),
    ([, a, b]) => ({ logOf: a ?? b }),
  ],
  [
    new RegExp(`${LEAD}(?:${LOG}[- ](?:scale|axis)|semi-?log(?: (?:scale|axes|plot))?)(?!\\w)`, "i"),
    () => ({ logY: true }),
  ],
  [
    new RegExp(
      `${LEAD}(?:(?:linear|straight[- ]line|least[- ]squares) (?:fit|regression)s?(?: lines?)?|(?:trend|regression|best[- ]fit|fit(?:ted)?) ?lines?|lines? of best fit|fit a (?:straight )?line|(?<=with |with a |and a )fits?)(?!\\w)`,
      "i",
    ),
    () => ({ fit: true }),
  ],
  [new RegExp(`${LEAD}pareto front(?:ier)?(?: marked| highlighted)?`, "i"), () => ({ isPareto: true })],
  [new RegExp(`${LEAD}(?:(?:SD|standard deviations?) (?:as )?)?error ?bars`, "i"), () => ({ hasErrorBars: true })],
  [
    new RegExp(`,? (?:as|in|on) (?:an? )?(?:${KIND}|(?<bare>bars|lines?|curves?|points|boxes))(?!\\w)`, "i"),
    ({ groups }) => kindIn(groups),
  ],
];
const BARE_KINDS: Record<string, FigureKind> = { ba: "bars", li: "line", cu: "line", po: "scatter", bo: "box" };

function kindIn(groups: Record<string, string | undefined> = {}): Partial<FigureRequest> {
  const [name = "any"] = KINDS.find(([kind]) => groups[kind]) ?? [];
  if (groups.bare) return { kind: BARE_KINDS[groups.bare.slice(0, 2).toLowerCase()] };
  if (name === "pareto" || name === "arrhenius") return { [name === "pareto" ? "isPareto" : "isArrhenius"]: true };
  return name === "any" ? {} : { kind: name };
}

/** Undefined where the question asks for no figure. Where one `isWanted` anyway, "a vs b" is enough. */
export function figureRequest(question: string, isWanted = false): FigureRequest | undefined {
  const text = question
    .trim()
    .replace(/\s+/g, " ")
    .replace(/,? please[.?!]*$|[.?!]+$/i, "");
  const named = NAMED.exec(text);
  const isImplied =
    ENDS_IN_KIND.test(text) ||
    (isWanted && !/^(?:wh|is |are |do|how m)/i.test(text) && (AGAINST.test(text) || VARIES.test(` ${text}`)));
  const start = named ?? VERB.exec(text) ?? (isImplied ? SHOW.exec(text) : null);
  if (!start) return undefined;
  // "The figure for 2010" is a number, and "the chart" may be the table itself.
  const isTalk = named?.groups?.any && (/figure/i.test(named.groups.any) || /\bthe \w+ (?:for )?$/i.test(named[0]));
  if (isTalk && !AGAINST.test(text)) return undefined;
  const asked: Partial<FigureRequest> = kindIn(named?.groups);
  if (named?.groups?.log) Object.assign(asked, { logY: true, logX: !/semi/i.test(named.groups.log) });
  let rest = ` ${text.slice(start[0].length)}`;
  if (/^ (?:the |a )?pareto front(?:ier)? (?:of|for|between) /i.test(rest))
    rest = rest.replace(/ (?:of|for|between) /i, " ");
  for (const [phrase, meaning] of MODIFIERS) {
    const found = phrase.exec(rest);
    if (!found) continue;
    Object.assign(asked, meaning(found));
    rest = rest.replace(phrase, "");
  }
  const spread = /^ (?:the )?(?:distribution|spread) of/i.exec(rest);
  rest = rest.slice(spread?.[0].length).replace(VARIES, " $1 against ");
  rest = rest.replace(ON_AXES, (_, first, axis, second) =>
    /y/i.test(axis) ? ` ${first} against ${second}` : ` ${second} against ${first}`,
  );
  rest = rest
    .replace(/^ (?:the )?(?:effect|influence) of (.+?) on (.+?)((?: (?:for|at|by|where) .*)?)$/i, " $2 against $1$3")
    .trim();

  const roles = rolesIn(rest, asked);
  const kind = asked.kind ?? (spread ? (roles.x ? "box" : "histogram") : undefined);
  const isPlain = Object.keys(asked).length === 0 && !spread && !AGAINST.test(rest) && !/ of $/i.test(start[0]);
  return { ...asked, ...roles, kind, onlySign: isPlain ? start[0].trim().split(" ").at(-1) : undefined };
}

function rolesIn(
  text: string,
  { kind, isPareto, isArrhenius }: Partial<FigureRequest>,
): Pick<FigureRequest, "x" | "y" | "series"> {
  // "over" also compares: "over 300 K".
  const against = [...text.matchAll(new RegExp(AGAINST, "gi"))].find(
    ({ 0: word, index }) => !/over/i.test(word) || !/^\d/.test(text.slice(index + word.length)),
  );
  const sides = against ? [text.slice(0, against.index), text.slice(against.index + against[0].length)] : [text];
  const keys: string[] = [];
  const [y = "", x] = sides.map((side) => {
    const [own = "", ...others] = side.split(SERIES);
    keys.push(...others);
    return own;
  });
  const pair = (phrase = ""): string[] =>
    /^(.+?) and (?:by |each )?(.+)$/i.exec(phrase.replace(/ (?:at|for|where|with|when) .*/i, ""))?.slice(1) ?? [];
  const apart = (phrase: string): string[] => {
    const [first, second] = pair(phrase);
    return first && second ? [first, phrase.slice(phrase.lastIndexOf(second, first.length + 10))] : [phrase];
  };
  const isOfTwo = x === undefined && (isPareto || kind === "scatter") && pair(y).length > 0;
  const [measured = "", ...across] = [
    ...(isOfTwo ? apart(y) : [y]),
    ...(x === undefined ? [] : kind === "heatmap" ? apart(x) : [x]),
    ...keys.flatMap(apart),
  ];
  const [first, ...more] = kind === "histogram" || (isArrhenius && x === undefined) ? [undefined, ...across] : across;
  // A third key stays in the words of the second, where it is refused.
  return { y: measured, x: first, series: more.length > 0 ? more.join(" and ") : undefined };
}
