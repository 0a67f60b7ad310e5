/** Elements that chemists put in one another's place, and so compare. */
const KINDRED = [
  "Li Na K Rb Cs",
  "Be Mg Ca Sr Ba",
  "Sc Y La Ce Pr Nd Sm Eu Gd Tb Dy Ho Er Tm Yb Lu",
  "Ti V Cr Mn Fe Co Ni Cu Zn",
  "Ti Zr Hf V Nb Ta Cr Mo W Re",
  "Ni Cu Ru Rh Pd Ag Ir Pt Au",
  "Al Ga In Tl",
  "Si Ge Sn Pb",
  "P As Sb Bi",
  "S Se Te",
  "F Cl Br I",
].map((line) => line.split(" "));

export function kinOf(symbol: string): string[] {
  return KINDRED.filter((family) => family.includes(symbol))
    .flat()
    .filter((other) => other !== symbol);
}
