import { requirePackage } from "../support/common-js.ts";

// The package's index also builds tables of isotopes, which every command would wait for.
const { elements }: typeof import("chemical-elements") = requirePackage("chemical-elements/lib/src/elements.js");

export interface Element {
  number: number;
  symbol: string;
  name: string;
}

export const ELEMENTS: readonly Element[] = elements.map(({ number, symbol, name }) => ({
  number,
  symbol,
  name: name.toLowerCase(),
}));

const OTHER_SPELLINGS = { aluminum: "Al", aluminium: "Al", cesium: "Cs", caesium: "Cs", sulphur: "S", sulfur: "S" };

const bySymbol = new Map(ELEMENTS.map((element) => [element.symbol, element]));
const byName = new Map<string, Element | undefined>([
  ...ELEMENTS.map((element) => [element.name, element] as const),
  ...Object.entries(OTHER_SPELLINGS).map(([name, symbol]) => [name, bySymbol.get(symbol)] as const),
]);

export function elementWithSymbol(symbol: string): Element | undefined {
  return bySymbol.get(symbol);
}

export function elementNamed(name: string): Element | undefined {
  return byName.get(name.toLowerCase());
}
