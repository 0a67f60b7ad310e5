/** The significant digits that a number needs. */
export function significantDigits(value: number): number {
  return value.toExponential().replace(/e.*|\D/g, "").length;
}
