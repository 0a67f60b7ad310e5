// Which columns a stack has, and which files fit them.
import type { Column } from "../../catalog/table.ts";
import { isMissingMark } from "../../notation/cell-number.ts";
import { conversion } from "../../notation/units.ts";
import { listed, shortened } from "../../support/words.ts";
import type { Content, Member } from "./member.ts";
import { type Shape, signatureOf } from "./shape.ts";

/** A column of the stack. It has no type while it is empty in every file. */
export type Target = Shape[number] & { type?: Column["type"] };

const KINDS = { number: "numbers", date: "dates", text: "text", unknown: "nothing" };

/** The one that weighs most in all. Ties go to the first. */
export function commonest<T>(votes: Iterable<readonly [T, number]>): T | undefined {
  const sums = new Map<T, number>();
  for (const [choice, weight] of votes) sums.set(choice, (sums.get(choice) ?? 0) + weight);
  return [...sums].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function columnIn({ shape, columns }: Content, key: string): Column | undefined {
  const name = shape.find((one) => one.key === key)?.name;
  return columns.find((column) => column.name === name);
}

function weightsOf(members: readonly Member[]): Map<Content, number> {
  const weights = new Map<Content, number>();
  for (const { content, weight } of members) weights.set(content, (weights.get(content) ?? 0) + weight);
  return weights;
}

/** The shape that most of the data has. Columns keep the names and units of `earlier`, which saved questions rely on. */
export function targetsOf(members: readonly Member[], earlier: Shape = []): Target[] {
  const weights = [...weightsOf(members)];
  const signatures = weights.map(([{ shape }, weight]) => [signatureOf(shape), weight] as const);
  const stays = signatures.some(([signature]) => signature === signatureOf(earlier));
  const signature = stays ? signatureOf(earlier) : commonest(signatures);
  const alike = weights.filter((_, at) => signatures[at]?.[0] === signature);
  const order = stays ? earlier : (alike[0]?.[0].shape ?? []);
  return order.map(({ key }): Target => {
    const headings = alike.flatMap(([{ shape }, weight]) =>
      shape
        .filter((one) => one.key === key)
        .map(({ name, unit }) => [JSON.stringify({ key, name, unit }), weight] as const),
    );
    const usual: Target = JSON.parse(commonest(headings) ?? "");
    const before = earlier.find((one) => one.key === key && converts(usual.unit, one.unit));
    const heading = before ?? usual;
    return {
      ...heading,
      type: typeOf(
        alike.flatMap(([content, weight]) => [[columnIn(content, key), weight]]),
        heading,
      ),
    };
  });
}

function converts(from: string | undefined, to: string | undefined): boolean {
  return from && to ? conversion(from, to) !== undefined : from === to;
}

function hasValues({ type, profile }: Column): boolean {
  return type === "text"
    ? (profile?.examples ?? []).some((label) => !isMissingMark(String(label)))
    : (profile?.distinct ?? 0) + (profile?.limits ?? 0) > 0;
}

function typeOf(found: [Column | undefined, number][], { unit }: Target): Target["type"] {
  const columns = found.flatMap(([column, weight]) => (column ? [{ column, weight }] : []));
  const filled = columns.filter(({ column }) => hasValues(column));
  const usual = commonest((filled.length > 0 ? filled : columns).map(({ column, weight }) => [column.type, weight]));
  // Labels such as 7 and 7b look like numbers in some files alone.
  const isLabels =
    !unit &&
    filled.some(
      ({ column }) => column.type === "text" && column.profile?.examples.some((label) => /\d/.test(String(label))),
    ) &&
    filled.every(({ column }) => column.type === "text" || column.profile?.isInteger);
  return isLabels ? "text" : usual;
}

/** The columns of a table that were taken for text, where the stack has numbers. */
export function textAmongNumbers(content: Content, targets: readonly Target[]): string[] {
  return targets.flatMap(({ key, type }) => {
    const column = columnIn(content, key);
    return type === "number" && column?.type === "text" ? column.name : [];
  });
}

/** Why a table cannot be stacked with the others, if it cannot. */
export function misfitOf(content: Content, targets: readonly Target[]): string | undefined {
  const namesOnlyIn = (own: readonly Target[], other: readonly Target[]): string =>
    shortened(listed(own.flatMap(({ key, name }) => (other.some((one) => one.key === key) ? [] : `"${name}"`))), 200);
  const [lacking, extra] = [namesOnlyIn(targets, content.shape), namesOnlyIn(content.shape, targets)];
  if (lacking || extra)
    return listed([lacking && `lacks ${lacking}`, extra && `has ${extra}, unlike the others`].filter(Boolean));
  for (const { key, type, unit } of targets) {
    const column = columnIn(content, key);
    if (!column || type === "text" || !hasValues(column)) continue;
    const { name, profile } = column;
    const isWords = content.forced?.includes(name) && (profile?.limits ?? 0) > (profile?.distinct ?? 0);
    if (column.type !== type || isWords)
      return `has ${isWords ? "text" : KINDS[column.type]} in "${name}", where the others have ${KINDS[type ?? "unknown"]}`;
    const own = content.shape.find((one) => one.key === key)?.unit;
    if (type === "number" && !converts(own, unit))
      return `gives "${name}" ${own ? `in ${own}` : "with no unit"}, and the others ${unit ? `in ${unit}` : "with none"}`;
  }
  return undefined;
}
