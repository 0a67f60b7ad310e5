import { groups } from "./list.ts";

/** A formula, and the common names of its substance. */
export const SUBSTANCES = groups(`
  Al2O3, alumina, aluminium oxide, aluminum oxide
  SiO2, silica, quartz
  TiO2, titania, titanium oxide
  ZrO2, zirconia, zirconium oxide
  CeO2, ceria, cerium oxide
  MgO, magnesia
  La2O3, lanthana
  Y2O3, yttria
  HfO2, hafnia, hafnium oxide
  ThO2, thoria
  Sm2O3, samaria, samarium oxide
  Gd2O3, gadolinia
  Cr2O3, chromia
  Nb2O5, niobia
  V2O5, vanadia
  CaO, lime, calcia
  Fe2O3, hematite, haematite
  Fe3O4, magnetite
  NaCl, rock salt, table salt
  H2O, water, steam
  H2O2, hydrogen peroxide
  CO, carbon monoxide
  CO2, carbon dioxide
  NO, nitric oxide
  N2O, nitrous oxide
  NH3, ammonia
  CH4, methane
  C2H6, ethane
  C2H4, ethylene, ethene
  C2H2, acetylene
  C3H8, propane
  C3H6, propylene, propene
  C6H6, benzene
  CH3OH, methanol, MeOH
  C2H5OH, ethanol, EtOH
  HCOOH, formic acid
  O3, ozone
  NO2, nitrogen dioxide
  SO2, sulfur dioxide, sulphur dioxide
  H2S, hydrogen sulfide
  H2SO4, sulfuric acid, sulphuric acid
  HCl, hydrochloric acid
  HNO3, nitric acid
  HClO4, perchloric acid
  H3PO4, phosphoric acid
  CH3COOH, acetic acid, AcOH
  KOH, potash
  NaOH, caustic soda
  Fe2O3, iron oxide
  H2, hydrogen gas
  N2, nitrogen gas
  CH2Cl2, dichloromethane, DCM
  CHCl3, chloroform
  CH3CN, acetonitrile, MeCN, ACN
  CH3COOC2H5, ethyl acetate, EtOAc
  C2H5OC2H5, diethyl ether, Et2O
  C3H7OH, isopropanol, isopropyl alcohol, iPrOH, IPA
  C4H8O, tetrahydrofuran, THF
  C3H7NO, dimethylformamide, DMF
  C2H6OS, dimethyl sulfoxide, DMSO
  C6H5CH3, toluene, PhMe
  C6H15N, triethylamine, Et3N, NEt3
  C18H15P, triphenylphosphine, PPh3
  Pd(OAc)2, palladium acetate
  NaHCO3, sodium bicarbonate
  NaBH4, sodium borohydride
  LiFePO4, lithium iron phosphate, LFP
  LiCoO2, lithium cobalt oxide, LCO
  MgAl2O4, magnesium aluminate
  C3N4, carbon nitride
  Si3N4, silicon nitride
  B4C, boron carbide
  WC, tungsten carbide
  WO3, tungsten oxide, tungsta
  SnO2, tin oxide
  In2O3, indium oxide
  Bi2Te3, bismuth telluride
  D2O, heavy water
  CH3, methyl
  OH, hydroxyl`);

/** Anions by name, with their formula and charge. */
export const ANIONS = new Map(
  groups(`
  oxide, O, 2
  sulfide, S, 2
  sulphide, S, 2
  selenide, Se, 2
  telluride, Te, 2
  nitride, N, 3
  phosphide, P, 3
  arsenide, As, 3
  carbide, C, 4
  boride, B, 3
  silicide, Si, 4
  hydride, H, 1
  fluoride, F, 1
  chloride, Cl, 1
  bromide, Br, 1
  iodide, I, 1
  hydroxide, OH, 1
  nitrate, NO3, 1
  nitrite, NO2, 1
  bicarbonate, HCO3, 1
  carbonate, CO3, 2
  sulphate, SO4, 2
  sulfate, SO4, 2
  phosphate, PO4, 3
  titanate, TiO3, 2
  zirconate, ZrO3, 2
  tungstate, WO4, 2
  molybdate, MoO4, 2`).map(([name = "", formula = "", charge]) => [name, { formula, charge: Number(charge) }]),
);

/** Elements with one usual charge, which is then enough to write a salt's formula from its name. */
export const USUAL_CHARGES = new Map(
  groups(`
  1, Li, Na, K, Rb, Cs, Ag
  2, Be, Mg, Ca, Sr, Ba, Zn, Cd, Ni, Pb
  3, Al, Ga, In, Sc, Y, La, B
  4, Si, Zr, Hf`).flatMap(([charge, ...symbols]) => symbols.map((symbol) => [symbol, Number(charge)] as const)),
);

export const MULTIPLIERS = new Map([
  ["mon", 1],
  ["mono", 1],
  ["di", 2],
  ["tri", 3],
  ["tetra", 4],
]);
