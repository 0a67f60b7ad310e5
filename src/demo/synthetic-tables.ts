import { type Random, seededRandom } from "../support/random.ts";

export interface ExampleTable {
  name: string;
  field: string;
  description: string;
  /** Each column's header and meaning. */
  columns: Record<string, string>;
}

export interface SyntheticTable extends ExampleTable {
  rows: (string | number)[][];
}

const SYNTHETIC = "Synthetic data, invented by a seeded script and not measured.";

/** Tables shaped like catalysis data. Their trends are made up, and none is a result. */
export function syntheticTables(seed: number): SyntheticTable[] {
  return [methaneCoupling, photocatalysts, adsorption].map((make, at) => make(seededRandom("demo", seed, at)));
}

function between(random: Random, low: number, high: number): number {
  return low + random.fraction() * (high - low);
}

function methaneCoupling(random: Random): SyntheticTable {
  const rows: SyntheticTable["rows"] = [];
  for (const metal of ["Li", "Na", "Mn", "Sr", "La", "W"]) {
    for (const support of ["MgO", "SiO2", "CaO", "BaO", "ZrO2"]) {
      const [activity, selectivity] = [between(random, 0.6, 1.2), between(random, 45, 75)];
      for (const temperature of [700, 750, 800, 850]) {
        const ratio = random.pick([2, 3, 4, 6]);
        const converted = Number(
          (activity * (temperature - 600) * (0.18 - 0.012 * ratio) + between(random, -1, 1)).toFixed(1),
        );
        const selected = Number((selectivity + 2 * ratio - 0.5 * converted + between(random, -2, 2)).toFixed(1));
        const run = `OCM-${String(rows.length + 1).padStart(3, "0")}`;
        rows.push([
          run,
          metal,
          support,
          temperature,
          ratio,
          converted,
          selected,
          ((converted * selected) / 100).toFixed(2),
        ]);
      }
    }
  }
  return {
    name: "synthetic_methane_coupling",
    field: "thermal catalysis",
    description: `Oxidative coupling of methane over supported metal catalysts. ${SYNTHETIC}`,
    columns: {
      Run: "run identifier",
      Metal: "active metal",
      Support: "oxide support",
      "Temperature (°C)": "reaction temperature",
      "CH4/O2 ratio": "methane to oxygen ratio",
      "CH4 conversion (%)": "methane conversion",
      "C2 selectivity (%)": "C2 selectivity",
      "C2 yield (%)": "C2 yield",
    },
    rows,
  };
}

function photocatalysts(random: Random): SyntheticTable {
  const rows: SyntheticTable["rows"] = [];
  for (const formula of ["SrTiO3", "NaTaO3", "KNbO3", "CaTiO3", "LaFeO3", "BaZrO3", "BiFeO3", "AgNbO3"]) {
    const gap = between(random, 2.1, 4.1);
    for (const method of ["sol-gel", "hydrothermal", "solid state"]) {
      for (const cocatalyst of ["Pt", "NiO", "RuO2"]) {
        const area = between(random, 2, method === "solid state" ? 12 : 70);
        const rate = area * between(random, 4, 30) * (5 - gap);
        // Some gaps and limits, as a laboratory's table has.
        const areaCell = random.int(12) === 0 ? "n.a." : area.toFixed(1);
        const rateCell = rate < 60 ? "<60" : Math.round(rate);
        const sample = `PC-${String(rows.length + 1).padStart(3, "0")}`;
        rows.push([
          sample,
          formula,
          method,
          cocatalyst,
          (gap + between(random, -0.1, 0.1)).toFixed(2),
          areaCell,
          rateCell,
        ]);
      }
    }
  }
  return {
    name: "synthetic_photocatalysts",
    field: "photocatalysis",
    description: `Hydrogen evolution over perovskite photocatalysts. ${SYNTHETIC}`,
    columns: {
      Sample: "sample identifier",
      Photocatalyst: "photocatalyst formula",
      Method: "preparation method",
      Cocatalyst: "cocatalyst",
      "Band gap (eV)": "band gap",
      "Surface area (m2/g)": "specific surface area",
      "H2 rate (µmol/h)": "hydrogen evolution rate",
    },
    rows,
  };
}

function adsorption(random: Random): SyntheticTable {
  const rows: SyntheticTable["rows"] = [];
  for (const surface of ["Pt3Ni", "Pt3Co", "PdAg", "PdCu", "Cu3Au", "NiFe", "RhIr"]) {
    const centre = between(random, -3.2, -1.3);
    for (const facet of ["terrace", "step", "kink"]) {
      const shifted = centre + between(random, 0, 0.4);
      for (const [adsorbate, offset] of Object.entries({ CO: -2.4, OH: -1.5, H: -1.2, NH3: -1.6 })) {
        const energy = offset - 0.35 * shifted + between(random, -0.12, 0.12);
        rows.push([surface, facet, adsorbate, shifted.toFixed(2), energy.toFixed(3)]);
      }
    }
  }
  return {
    name: "synthetic_adsorption",
    field: "surface science",
    description: `Adsorption energies of small molecules on alloy surfaces. ${SYNTHETIC}`,
    columns: {
      Alloy: "alloy surface",
      Site: "adsorption site",
      Adsorbate: "adsorbate",
      "d-band centre (eV)": "d-band centre",
      "Adsorption energy (eV)": "adsorption energy",
    },
    rows,
  };
}
