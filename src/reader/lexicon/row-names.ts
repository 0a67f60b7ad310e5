import type { Field } from "./fields.ts";
import { isNumeric } from "./fields.ts";
import type { Lexicon } from "./lexicon.ts";

const LONGEST_NAME = 60;

/** The one or two columns that best tell a person which row is meant. */
export function rowNamesOf({ table, fields }: Lexicon, isGiven: (field: Field) => boolean): Field[] {
  const own = fields.filter((field) => field.table === table.name && field.names.length === 1);
  const variety = ({ column: { profile } }: Field): number => (profile?.distinct ?? 0) / Math.max(1, table.rows);
  const holds = ({ column }: Field): string => column.annotation.holds ?? "";
  const usable = own.filter((field) => !isGiven(field) && !/doi|reference/.test(holds(field)));
  const names = usable.filter(
    (field) =>
      holds(field) === "id" || (field.column.type === "text" && (field.column.profile?.longest ?? 0) <= LONGEST_NAME),
  );
  const isTelling = (field: Field): boolean => /id|formula/.test(holds(field)) || variety(field) > 0.5;
  const ranked = [...names.filter(isTelling), ...names.filter((field) => !isTelling(field))];
  return (ranked.length > 0 ? ranked : usable.slice(0, 1)).slice(0, 2);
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
