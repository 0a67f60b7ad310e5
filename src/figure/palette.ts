/** Okabe and Ito's colours, which stay apart in the common kinds of colour blindness. */
export const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#b5a800"];
export const GREY = "#8b95a3";

/** A series has a shape too, for print in grey. There is one fewer than the colours, so that pairs do not repeat. */
const SHAPES = [
  "M-4.5,0a4.5,4.5 0 1 0 9,0a4.5,4.5 0 1 0 -9,0Z",
  "M-4,-4h8v8h-8Z",
  "M0,-5.5L5.2,4H-5.2Z",
  "M0,-5.6L5.6,0L0,5.6L-5.6,0Z",
  "M0,5.5L5.2,-4H-5.2Z",
  "M-1.8,-5h3.6v3.2H5v3.6H1.8V5h-3.6V1.8H-5v-3.6h3.2Z",
];

export function markOf(place: number): { colour: string; shape: string } {
  return { colour: COLOURS[place % COLOURS.length] ?? GREY, shape: SHAPES[place % SHAPES.length] ?? "" };
}
