// What a scientist knows of a measured quantity from its name: which way is better, and what it is studied with.

export interface Quantity {
  pattern: RegExp;
  /** The end that people look for. A `window` is tuned into a range, and with no goal either end is of interest. */
  goal?: "highest" | "lowest" | "window";
  /** Two quantities are asked about together only if they share a theme. */
  themes: string[];
  /** Whether it tells how something did in a test. Any other is the material's own, whatever the test's conditions. */
  isPerformance: boolean;
}

type Row = [pattern: RegExp, goal: Quantity["goal"], themes: string];

// The first row that fits counts.
const PERFORMANCES: Row[] = [
  [/selectivity.*(COx|CO and CO2)|COx selectivity|\bcoke|deposit|deactivation|by-?product/i, "lowest", "reaction"],
  [/conversion efficiency|open-circuit|short-circuit|fill factor/i, "highest", "light device"],
  [/\byield\b(?! str)|selectivity|\bee\b|enantiomeric|Faradaic/i, "highest", "reaction"],
  // The oxidant is not what anyone wants converted.
  [/\b(O2|oxygen) conversion/i, undefined, ""],
  [/conversion/i, "highest", "reaction"],
  [/(production|evolution|reaction|\w\d) rate|rate constant|productivity|activity|turnover/i, "highest", "rate light"],
  [/overpotential|Tafel|η ?\d|\bT ?[159]0\b|light-off|activation energy/i, "lowest", "rate"],
  [/uptake|(?<!heat )capacity|retention/i, "highest", "pores"],
  [/\bZT\b|power factor/i, "highest", "transport"],
  [/(yield|tensile|flexural|compressive|shear) strength/i, "highest", "strength"],
  [/elongation|ductility|toughness/i, "highest", "strength"],
  [/efficiency|figure of merit|lifetime|stability/i, "highest", "device"],
];
const PROPERTIES: Row[] = [
  [/band ?gap|HOMO-LUMO gap/i, "window", "light electronic orbitals screening"],
  [/refractive index|dielectric constant|permittivity/i, "highest", "electronic"],
  [/\b(HOMO|LUMO)\b|occupied orbital/i, undefined, "orbitals"],
  [/dipole moment|polarizability/i, "highest", "orbitals"],
  [/above (the )?(convex )?hull|formation (energy|enthalpy)/i, "lowest", "stability screening"],
  [/decomposition energy/i, undefined, "screening"],
  [/(critical|Curie) temperature/i, "highest", ""],
  [/surface area|pore volume|porosity|void fraction|empty share/i, "highest", "pores rate"],
  [/(pore|cavity|pore-limiting) (diameter|size|width)/i, "window", "pores"],
  [/(particle|grain|crystal(lite)?|precipitate) size|size of the/i, undefined, "rate strength"],
  [/lattice (constant|parameter)/i, undefined, "electronic"],
  [/hardness|(bulk|shear|elastic|Young'?s?) modulus/i, "highest", "strength cohesion"],
  [/(melting|boiling) point|enthalpy of (melting|vaporization)/i, "highest", "cohesion"],
  [/thermal expansion/i, undefined, "cohesion"],
  [/conductivity|Seebeck/i, "highest", "transport"],
  [/(?<!current |electron |power )density/i, undefined, "strength"],
  [/electronegativity|^(first )?ionization energy|electron affinity/i, "highest", "periodic"],
  [/(atomic|ionic|covalent) radius/i, undefined, "periodic"],
  [/\b(cost|price|loss|error)\b/i, "lowest", ""],
];

const QUANTITIES = [...PERFORMANCES, ...PROPERTIES].map(
  ([pattern, goal, themes], at): Quantity => ({
    pattern,
    goal,
    themes: themes.split(" ").filter(Boolean),
    isPerformance: at < PERFORMANCES.length,
  }),
);

export function quantityNamed(noun: string): Quantity | undefined {
  return QUANTITIES.find(({ pattern }) => pattern.test(noun));
}

/** How much more people ask about it than about a quantity that is not known. */
export function fameOf(quantity: Quantity | undefined): number {
  return quantity?.isPerformance && quantity.goal === "highest" ? 12 : quantity?.goal ? 4 : quantity ? 3 : 1;
}
