import type { Field } from "./fields.ts";
import { isNumeric } from "./fields.ts";
import type { Lexicon } from "./lexicon.ts";

const LONGEST_NAME = 160;
const NAMES = /^(formula|composition|name|sample|catalyst|material|compound|alloy)( name| formula)?$/;
const FOR_MACHINES = /^column [a-z]+$|^unnamed|\b(cas|casrn|smiles|inchi\w*|pubchem)\b/;
const CITES = /\b(ref|reference|citation|source|authors?|title|notes?|comments?|remarks?)\b/;

/** The one or two columns that best tell a person which row is meant. */
export function rowNamesOf({ table, fields }: Lexicon, isGiven: (field: Field) => boolean): Field[] {
  const own = fields.filter((field) => field.table === table.name && field.names.length === 1);
  const variety = ({ column: { profile } }: Field): number => (profile?.distinct ?? 0) / Math.max(1, table.rows);
  const holds = ({ column }: Field): string => column.annotation.holds ?? "";
  const usable = own.filter(
    (field) =>
      !isGiven(field) &&
      !/doi|reference/.test(holds(field)) &&
      (field.column.profile?.distinct !== 1 || table.rows === 1),
  );
  const names = usable.filter(
    (field) =>
      field.isIndex ||
      (field.column.type === "text" &&
        ((field.column.profile?.longest ?? 0) <= LONGEST_NAME || NAMES.test(field.foldedHeader))),
  );
  const worth = (field: Field): number => {
    if (CITES.test(field.foldedHeader) || (field.column.profile?.missing ?? 0) > table.rows / 2) return -1;
    // Numbers with a few words among them are measurements still.
    if (
      field.column.type === "text" &&
      !field.isIndex &&
      variety(field) < 0.5 &&
      !field.column.profile?.examples.some((one) => /\p{L}/u.test(String(one)))
    )
      return -1;
    if (FOR_MACHINES.test(field.foldedHeader)) return 0.5;
    const isNamedSo = NAMES.test(field.foldedHeader) && variety(field) > 0.05;
    return Number(isNamedSo || field.isIndex || holds(field) === "formula" || variety(field) > 0.5);
  };
  const ranked = names.toSorted((a, b) => worth(b) - worth(a));
  // One number for a row is enough, and its name in words says more than a second.
  const inWords = ranked.find((field) => field.column.type === "text" && worth(field) === 1);
  if (inWords && ranked.indexOf(inWords) > 1) ranked.splice(1, 0, inWords);
  // A table of numbers alone goes by its first column.
  return ranked.length > 0 || own.some(isGiven) ? ranked.slice(0, 2) : usable.slice(0, 1);
}

/** For a family such as M1 and M2, the amount that stands beside each member: `M1 mol%` and `M2 mol%`. */
export function amountsBeside(family: Field, { fields }: Lexicon): Field[] | undefined {
  const single = fields.filter(({ names, table }) => names.length === 1 && table === family.table);
  const numberIn = ({ header }: Field): string | undefined => /\d+/.exec(header)?.[0];
  const amounts = family.names.flatMap((name) => {
    const member = single.find(({ names }) => names[0] === name);
    if (!member) return [];
    const partners = single.filter(
      (field) =>
        field !== member && isNumeric(field) && !field.column.annotation.holds && numberIn(field) === numberIn(member),
    );
    const next = single[single.indexOf(member) + 1];
    return (
      partners.find(({ foldedHeader }) => foldedHeader.includes(member.foldedHeader)) ??
      partners.find((field) => field === next) ??
      []
    );
  });
  return amounts.length === family.names.length ? amounts : undefined;
}
