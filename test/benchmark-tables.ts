import { seededRandom } from "../src/support/random.ts";

/** Synthetic screening results, with gaps, a label that looks missing, a limit and an id. */
export function screenCsv(seed: number, rows = 150) {
  const random = seededRandom(seed);
  const lines = Array.from({ length: rows }, (_, at) => [
    at + 1,
    random.pick(["Pt", "Pd", "Ni", "Co", "Ru", "Na"]),
    random.pick(["TiO2", "Al2O3", "CeO2", "SiO2", "none"]),
    500 + 25 * random.int(12),
    (1 + random.int(40)) / 10,
    random.int(8) === 0 ? "" : (random.fraction() * 60).toFixed(2),
    random.int(10) === 0 ? "<0.1" : (random.fraction() * 5).toFixed(2),
  ]);
  return ["Run,Metal,Support,Temperature (K),Pressure (bar),Yield (%),Coke (%)", ...lines].join("\n");
}

export const ELEMENTS_CSV = `Symbol,Melting point (K),Density (g/cm3)
Pt,2041.4,21.45
Pd,1828.05,12.02
Ni,1728,8.908
Co,1768,8.9
Ru,2607,12.45
Na,370.94,0.968
Fe,1811,7.874`;
