import { conversion } from "../../notation/units.ts";

/** Units that people convert between. */
const UNIT_FAMILIES = [
  ["K", "°C"],
  ["eV", "meV"],
  ["eV/atom", "meV/atom"],
  ["kJ/mol", "kcal/mol", "J/mol"],
  ["bar", "kPa", "atm"],
  ["GPa", "MPa"],
  ["h", "min"],
  ["s", "ms"],
  ["Å", "nm", "pm"],
  ["m", "cm", "mm"],
  ["g", "mg", "kg"],
  ["g/L", "mg/L"],
  ["g/cm3", "kg/m3"],
  ["mL", "L"],
  ["mL/min", "L/h"],
  ["V", "mV"],
  ["W", "kW"],
];
const DIFFERENCE = /Δ|delta|difference|change|rise|range|error|deviation|\blog/i;

/** The units that a question may use in place of a column's own. */
export function otherUnits(unit: string | undefined, noun: string): string[] {
  const isSame = (other: string): boolean => {
    const change = conversion(unit ?? "", other);
    // An energy per atom converts to a bare energy, but is not asked for as one.
    return change?.factor === 1 && change.offset === 0 && /atom/.test(other) === /atom/.test(unit ?? "");
  };
  const family = unit && !DIFFERENCE.test(noun) ? UNIT_FAMILIES.find((units) => units.some(isSame)) : undefined;
  return family?.filter((other) => !isSame(other)) ?? [];
}
