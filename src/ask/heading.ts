/** A column's heading, with its unit unless the name already shows it. */
export function headingOf(name: string, unit: string | undefined): string {
  const folded = (text: string): string => text.normalize("NFKC");
  const words = folded(name).split(/[\s,()[\]_]+/);
  const isShown = !unit || words.includes(folded(unit)) || (unit.length > 2 && folded(name).includes(folded(unit)));
  return isShown ? name : `${name} (${unit})`;
}
