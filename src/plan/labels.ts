/** A label that is also a number, such as the id 000007. Both engines read this pattern. */
export const DIGITS = /^-?[0-9]+([.][0-9]+)?$/;

/** A year, month or day stands for all the moments in it: these are the first and last texts of such moments. */
export function periodOf(date: string): [start: string, end: string] {
  // ISO text sorts as time does. A stored moment may leave out its closing zeros, and "~" sorts after any digit.
  const end = `${date.replace(" ", "T")}~`;
  return [end.replace(/(T00)?(:00)*(\.0+)?~$/, ""), end];
}
