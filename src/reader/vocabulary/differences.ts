import { phrases } from "./list.ts";

/** Words of a column's name that make its temperatures differences, and not points on a scale. */
export const DIFFERENCES = phrases(`difference, diff, uncertainty, error, deviation, std, sd, hysteresis, undercooling,
  supercooling, subcooling, superheat, exotherm, d t, delta t, delta tc, delta tm, delta tg, delta tad, delta tmax,
  delta temp, delta temperature, temperature delta, temperature change, temperature rise, temperature increase,
  temperature decrease, temperature drop, temperature shift, temperature span, temperature step, temperature swing,
  temp change, temp rise, temp drop, t change, t rise, t drop, change in, rise in, increase in, drop in,
  point depression, point elevation, transition width`);
