import type { Query } from "../../plan/tree.ts";
import { describesNoun } from "../grammar/context.ts";
import { keyOf } from "../grammar/expressions.ts";
import type { Condition, Measure, Placed } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { ASKING_WORDS, DETERMINERS } from "../vocabulary/english.ts";
import { chain, type Frame } from "./frame.ts";
import { type Request, shapeFeatures } from "./request.ts";
import { relationOf, type Selection } from "./selection.ts";
import { subjectsOf, valuesOf } from "./subjects.ts";

/** "The highest yield" is a number, unless the question asks what has it. */
function isPlainExtreme(frame: Frame): boolean {
  const { cues, tokens, opening } = frame.lattice;
  const [rank, measure] = [frame.first("rank"), frame.first("measure")];
  if (!rank || rank.by || !measure || measure.from < rank.to || frame.first("amount") || frame.first("place"))
    return false;
  if (describesNoun(frame.lattice, measure.to)) return false;
  // "The best run by yield" names what it ranks before what it ranks by.
  if (
    frame.measures("measure")[0]?.type === "text" ||
    tokens.slice(rank.to, measure.from).some(({ lower }) => /^(by|for|on|in)$/.test(lower))
  )
    return false;
  const isSuperlative = cues.some(({ kind, from }) => kind === "superlative" && from === rank.from);
  const before = tokens.slice(0, rank.from).findLast(({ lower }) => !DETERMINERS.includes(lower))?.lower;
  const isAsked = before === undefined || /^(is|was|s|me)$/.test(before) || ASKING_WORDS.includes(before);
  return isSuperlative && isAsked && /^(what|none|list)$/.test(opening);
}

export function rowsQueries(frame: Frame, request: Request, rows: Selection["rows"]): Built<Query>[] {
  const { asked, basis, rankings, conditions } = request;
  const keys = frame.measures("key");
  const [ranking] = rankings;
  if (frame.first("each") && !conditions.some(({ sort }) => sort === "list")) return [];
  const listed = frame.first("each")
    ? conditions.flatMap(({ sort, measure }) => (sort === "list" && measure) || [])
    : [];
  const isCut = ranking?.count !== undefined;
  const isTested = basis?.field && conditions.some(({ measure }) => measure?.field === basis.field);
  const shape = `rows${ranking ? (isCut ? ` top${ranking.count === 1 ? "" : " few"}` : " sorted") : ""}${keys.length > 0 ? " per key" : ""}`;
  const namesNothing = asked.every(({ value }) => basis && keyOf(value) === keyOf(basis.value));
  const subjects = namesNothing ? subjectsOf(frame, conditions) : [made<Measure[]>(asked)];
  if (basis && subjects.length === 0 && frame.lattice.opening !== "when") subjects.push(made([], "only the basis"));
  // A tested column that is named again afterwards is wanted: "..., with their yields".
  const again = frame
    .measures("mention")
    .filter(({ field, from }) =>
      conditions.some(({ sort, measure, to }) => sort === "compares" && measure?.field === field && to + 1 < from),
    );
  if (
    keys.some(({ field }) => field && field === basis?.field) ||
    (asked.length === 0 && frame.lattice.opening === "statement" && rows.kind === "filter" && !ranking)
  )
    return [];
  if (asked.length === 0 && frame.lattice.opening === "how many") return [];
  // Nobody asks which of 8 and 20 is the higher.
  if (
    isCut &&
    basis?.type === "number" &&
    conditions.some(({ sort, measure }) => sort === "list" && measure?.field && measure.field === basis.field)
  )
    return [];
  // "Which ligands were run at both 40 and 110?" is about groups, since no row has both.
  const saysBoth = ({ sort, from, to }: Placed<Condition>): boolean =>
    sort === "list" &&
    frame.lattice.tokens
      .slice(/ and (also )?one /.test(frame.lattice.text) ? 0 : Math.max(0, from - 2), to)
      .some(({ lower }) => lower === "both");
  if (
    asked.length === 1 &&
    asked[0]?.type === "text" &&
    /^(which|what)$/.test(frame.lattice.opening) &&
    conditions.some(saysBoth)
  )
    return [];
  const asksMore = /\b(which|what|where|when|who|its)\b/.test(
    frame.lattice.text
      .slice(frame.lattice.tokens[frame.first("rank")?.to ?? 0]?.start)
      .replace(/\b(where|when) the\b/g, ""),
  );
  if ((asked.length === 0 || !asksMore) && keys.length === 0 && isPlainExtreme(frame)) return [];
  if (asked.length === 0 && conditions.length === 0 && !ranking && rows.kind === "scan") return [];
  return chain(subjects, (subject) => {
    // Values of several named rows say which is whose.
    const whose = conditions.flatMap(({ sort, measure }) =>
      sort === "list" && measure?.field?.column.profile?.distinct === frame.lattice.lexicon.table.rows ? measure : [],
    );
    // Rows that are only named also show the value that chose them.
    const compared = conditions.flatMap(({ sort, measure }) => (sort === "compares" && measure?.cover ? measure : []));
    const why = asked.length === 0 && !basis && again.length === 0 ? compared.slice(0, 1) : [];
    const shown = [...listed, ...whose, ...subject, ...why, ...again, ...(basis ? [basis] : [])];
    const per = isCut ? valuesOf([...keys, ...listed]) : [];
    const relation = relationOf({
      rows,
      keys: valuesOf(keys),
      shown: valuesOf(shown),
      having: [],
      rankings: rankings.map((one, at) => (at === 0 ? { ...one, per } : one)),
    });
    const isDistinct =
      Boolean(frame.first("distinct")) || (!ranking && shown.length === 1 && asked[0]?.type === "text");
    const isLookup = !ranking && conditions.length > 0 && conditions.every(({ sort }) => sort === "is");
    const query: Query = {
      kind: "rows",
      relation: isDistinct && relation.kind === "project" ? { ...relation, distinct: true } : relation,
      ...(isLookup && { isLookup }),
    };
    return [made(query, isTested && "ranks by what it tests", ...shapeFeatures(frame, shape, request))];
  });
}
