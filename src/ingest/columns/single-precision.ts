const MOST_STUDIED = 500;
/** Single precision keeps this many digits of most numbers. */
const KEPT_DIGITS = 7;

/** Tells numbers that passed through single precision, where 0.4 is written 0.4000000059604645. */
export class SinglePrecision {
  #noisy = 0;
  #others = 0;
  #longest = 0;

  add(cell: string): void {
    if (this.#noisy + this.#others >= MOST_STUDIED) return;
    const digits = Math.min(15, cell.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "").length);
    if (digits <= KEPT_DIGITS) return;
    const [value, single] = [Number(cell), Math.fround(Number(cell))];
    const short = Number(single.toPrecision(Math.min(KEPT_DIGITS, digits - 2)));
    const isWritten = Math.abs(single - value) <= Math.abs(value) * noiseOf(digits);
    if (isWritten && Math.fround(short) === single) this.#noisy++;
    else this.#others++;
    this.#longest = Math.max(this.#longest, digits);
  }

  /** Where most long numbers are short ones with that noise: how far, relatively, one may be from its float. */
  get noise(): number | undefined {
    return this.#noisy > this.#others ? noiseOf(this.#longest > 12 ? 12 : 8) : undefined;
  }
}

function noiseOf(digits: number): number {
  return Number(`6e-${digits}`);
}
