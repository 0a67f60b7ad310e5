import type { Box } from "../paper.ts";
import { around, clusters, extend, heightOf, middleX, middleY, touches, turned, widthOf } from "./geometry.ts";
import { applied, appliedToCorners, composed, floats, type Matrix, memoryOf, type Pdf } from "./pdfium.ts";

/** What a page holds apart from its text. */
export interface Drawings {
  /** Level and upright lines. */
  lines: Box[];
  /** Filled rectangles. */
  shades: Box[];
  /** Curves and slanting lines, which belong to figures. */
  curves: Box[];
  images: Box[];
}

export interface Rules {
  horizontal: Box[];
  vertical: Box[];
}

interface Point {
  x: number;
  y: number;
  isCurved: boolean;
}

const [TEXT, PATH, IMAGE, FORM] = [1, 2, 3, 5];
const [BEZIER, MOVE] = [1, 2];
const THICKEST_RULE = 3;
/** A longer path is a plotted line, and is not taken apart. */
const MOST_SEGMENTS = 2000;

/** `hidden` has the text objects that are clipped away, as when a figure is cut from a page of another PDF. */
export function readDrawings(pdf: Pdf, page: number, shown: Matrix): { drawings: Drawings; hidden: Set<number> } {
  const { library, scratch } = pdf;
  const drawings: Drawings = { lines: [], shades: [], curves: [], images: [] };
  const hidden = new Set<number>();
  const boundsOf = (object: number, outer: Matrix): Box => {
    library.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
    const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = floats(pdf, 4);
    return appliedToCorners(outer, x0, y0, x1, y1);
  };
  const visit = (object: number, outer: Matrix, outerClips: readonly Box[]): void => {
    const kind = library.FPDFPageObj_GetType(object);
    const clips = [...outerClips, ...clipsOf(pdf, object, outer)];
    const bounds = clips.length > 0 ? boundsOf(object, outer) : undefined;
    const isHidden = bounds && clips.some((clip) => !touches(clip, bounds, kind === TEXT ? -0.5 : 1));
    if (kind === TEXT && isHidden) hidden.add(object);
    if (kind !== FORM && (isHidden || (kind !== PATH && kind !== IMAGE))) return;
    library.FPDFPageObj_GetMatrix(object, scratch);
    const matrix = composed(floats(pdf, 6) as never, outer);
    if (kind === FORM) {
      const count = library.FPDFFormObj_CountObjects(object);
      for (let at = 0; at < count; at++) visit(library.FPDFFormObj_GetObject(object, at), matrix, clips);
    } else if (kind === PATH && library.FPDFPath_CountSegments(object) <= MOST_SEGMENTS) {
      addPath(pdf, object, matrix, drawings);
    } else {
      const box = boundsOf(object, outer);
      (isThin(box) ? drawings.lines : kind === PATH ? drawings.curves : drawings.images).push(box);
    }
  };
  const count = library.FPDFPage_CountObjects(page);
  for (let at = 0; at < count; at++) visit(library.FPDFPage_GetObject(page, at), shown, []);
  return { drawings, hidden };
}

/** The boxes around the paths that clip an object. */
function clipsOf(pdf: Pdf, object: number, matrix: Matrix): Box[] {
  const { library, scratch } = pdf;
  const clip = library.FPDFPageObj_GetClipPath(object);
  const boxes: Box[] = [];
  for (let path = 0, count = library.FPDFClipPath_CountPaths(clip); path < count; path++) {
    const length = library.FPDFClipPath_CountPathSegments(clip, path);
    if (length <= 0 || length > 50) continue;
    const corners = Array.from({ length }, (_, at) => {
      library.FPDFPathSegment_GetPoint(library.FPDFClipPath_GetPathSegment(clip, path, at), scratch, scratch + 4);
      const [x = 0, y = 0] = floats(pdf, 2);
      return appliedToCorners(matrix, x, y, x, y);
    });
    boxes.push(around(corners));
  }
  return boxes;
}

function isThin(box: Box): boolean {
  return Math.min(widthOf(box), heightOf(box)) <= THICKEST_RULE;
}

function addPath(pdf: Pdf, object: number, matrix: Matrix, { lines, shades, curves }: Drawings): void {
  const { library, scratch } = pdf;
  const integers = (count: number): number[] => [
    ...memoryOf(library).HEAP32.subarray(scratch / 4, scratch / 4 + count),
  ];
  library.FPDFPath_GetDrawMode(object, scratch, scratch + 4);
  const [isFilled, isStroked] = integers(2);
  library.FPDFPageObj_GetFillColor(object, scratch, scratch + 4, scratch + 8, scratch + 12);
  const [red = 0, green = 0, blue = 0, opacity] = integers(4);
  const isBlank = Math.min(red, green, blue) > 250 || opacity === 0;
  for (const points of subpaths(pdf, object, matrix)) {
    const sides = points.slice(1).map((to, at) => ({
      box: around([to, points[at] as Point].map(({ x, y }) => ({ left: x, right: x, top: y, bottom: y }))),
      isCurved: to.isCurved,
    }));
    const isStraight = ({ box, isCurved }: (typeof sides)[number]): boolean =>
      !isCurved && Math.min(widthOf(box), heightOf(box)) < 0.6;
    const whole = around(sides.map(({ box }) => box));
    if (sides.length === 0 || !(isFilled || isStroked)) continue;
    if (isThin(whole) && Math.max(widthOf(whole), heightOf(whole)) > THICKEST_RULE) lines.push(whole);
    else if (isStroked) for (const side of sides) (isStraight(side) ? lines : curves).push(side.box);
    else if (!sides.every(isStraight)) curves.push(whole);
    else if (isThin(whole)) lines.push(whole);
    else if (!isBlank) shades.push(whole);
  }
}

function subpaths(pdf: Pdf, object: number, matrix: Matrix): Point[][] {
  const { library, scratch } = pdf;
  const paths: Point[][] = [];
  for (let at = 0, count = library.FPDFPath_CountSegments(object); at < count; at++) {
    const segment = library.FPDFPath_GetPathSegment(object, at);
    const kind = library.FPDFPathSegment_GetType(segment);
    library.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
    const [ownX = 0, ownY = 0] = floats(pdf, 2);
    const [x, y] = applied(matrix, ownX, ownY);
    if (kind === MOVE) paths.push([]);
    const path = paths.at(-1);
    path?.push({ x, y, isCurved: kind === BEZIER });
    if (path?.[0] && library.FPDFPathSegment_GetClose(segment)) path.push({ ...path[0], isCurved: false });
  }
  return paths;
}

export function turnedDrawings({ lines, shades, curves, images }: Drawings, turns: number): Drawings {
  const turn = (boxes: Box[]): Box[] => boxes.map((box) => turned(box, turns));
  return { lines: turn(lines), shades: turn(shades), curves: turn(curves), images: turn(images) };
}

/** Joins the pieces in which rules are drawn. A rule has no thickness. */
export function rulesOf(lines: readonly Box[]): Rules {
  const level = lines.filter((line) => widthOf(line) >= heightOf(line));
  const upright = lines.filter((line) => widthOf(line) <= heightOf(line)).map((line) => turned(line, 1));
  return { horizontal: joinLevel(level), vertical: joinLevel(upright).map((rule) => turned(rule, 3)) };
}

function joinLevel(lines: readonly Box[]): Box[] {
  return clusters(lines, middleY, 0.8).flatMap((row) => {
    const rules: Box[] = [];
    for (const line of row.sort((a, b) => a.left - b.left)) {
      const last = rules.at(-1);
      if (last && line.left - last.right <= 1.6) extend(last, line);
      else rules.push({ ...line });
    }
    return rules
      .filter((rule) => widthOf(rule) > 4)
      .map((rule) => ({ ...rule, top: middleY(rule), bottom: middleY(rule) }));
  });
}

/** The upper and lower edges of shaded areas, which set rows apart as rules do. */
export function shadeEdges(shades: readonly Box[]): Box[] {
  // Word shades each line of a cell again, inside the cell's own shade.
  const isInside = (inner: Box, outer: Box): boolean =>
    widthOf(outer) * heightOf(outer) > widthOf(inner) * heightOf(inner) &&
    heightOf(outer) < 100 &&
    Math.abs(middleX(outer) - middleX(inner)) <= (widthOf(outer) - widthOf(inner)) / 2 + 0.5 &&
    Math.abs(middleY(outer) - middleY(inner)) <= (heightOf(outer) - heightOf(inner)) / 2 + 0.5;
  const outermost = shades.length > 2000 ? [] : shades.filter((shade) => !shades.some((one) => isInside(shade, one)));
  return joinLevel(
    outermost.flatMap((shade) => [shade.top, shade.bottom].map((y) => ({ ...shade, top: y, bottom: y }))),
  );
}
