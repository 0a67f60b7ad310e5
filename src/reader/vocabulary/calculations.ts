import { groups, phrases, words } from "./list.ts";

/** Operations that no plan can do. Each line is the ways to write one, in a question or in a column's name. */
export const OPERATIONS = groups(`
  log, ln, lg, log10, log2, logarithm, logarithms, logarithmic
  exponential, antilog
  square, squares, squared, sq
  cube, cubes, cubed
  root, sqrt
  inverse, inverses, reciprocal, reciprocals, inverted, inv
  weighted, weighting, weighed
  geometric, geometrical
  harmonic
  trimmed
  rolling, moving
  normalized, normalised, norm, scaled
  hourly
  daily
  doubled, tripled, halved
  negated
  rounded`);

/** Signs and words that calculate where they stand between two columns. */
export const INFIXES = words("+ - * / × ÷ · ^ plus over per");

/** Words that make a number vague. */
export const APPROXIMATIONS = {
  before: phrases(
    "about, around, circa, ca, ca ., approx, approx ., ~, ∼, ≈, close to, on the order of, of the order of",
  ),
  after: phrases("±, + / -, + -, plus or minus, give or take, - ish, ish"),
  /** Before a comparison, as in "just above". */
  degree: phrases("just, slightly, barely, marginally, a little, a bit, far, well, much, significantly"),
};

/** Words of a column's name that make its temperatures differences, and not points on a scale. */
export const DIFFERENCES = phrases(`difference, diff, uncertainty, error, deviation, std, sd, hysteresis, undercooling,
  supercooling, subcooling, superheat, exotherm, d t, delta t, delta tc, delta tm, delta tg, delta tad, delta tmax,
  delta temp, delta temperature, temperature delta, temperature change, temperature rise, temperature increase,
  temperature decrease, temperature drop, temperature shift, temperature span, temperature step, temperature swing,
  temp change, temp rise, temp drop, t change, t rise, t drop, change in, rise in, increase in, drop in,
  point depression, point elevation, transition width`);
