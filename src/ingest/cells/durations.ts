import { conversion } from "../../notation/units.ts";
import { cleanCell } from "../columns/cells.ts";
import { kindOf } from "../layout/shape.ts";
import { quoted } from "../notes.ts";
import type { CellDetector } from "./detector.ts";

const CLOCK =
  /^(?:(\d+)(?: ?d(?:ays?)?,? |[.-](?=\d\d:\d\d:)))?(\d+):([0-5]\d(?:[.,]\d+$)?)(?::([0-5]\d(?:[.,]\d+)?))?( ?(?:h|hrs?|min))?$/;
const AMOUNT = String.raw`(\d+(?:[.,]\d+)?) ?`;
/** 2 h 30 min, 1h30, 1d 2h and PT2H30M. */
const IN_PARTS = new RegExp(
  `^P?(?:${AMOUNT}d(?:ays?)?,? ?)?T?(?:${AMOUNT}h(?:rs?|ours?)?,? ?(?:and )?)?(?:${AMOUNT}(?:m(?:ins?|inutes?)?|(?<=h ?\\d\\d)$),? ?)?(?:${AMOUNT}s(?:ecs?|econds?)?)?$`,
  "i",
);
const ELAPSED =
  /duration|elapsed|dauer|durée|runtime|uptime|on.stream|\bTOS\b|(?<!\w)(length|age|wait|delay|period)|\w[ _-]?(time|zeit)|time[ _](to|in|at|taken|spent|since)|时长/i;
const NOT_ELAPSED =
  /\bratio|start|stop|\bend|finish|clock|local|utc|of day|stamp|\bdate|arriv|depart|sampl(e|ing)[ _]time|uhrzeit|log(ged)?[ _]time/i;
const CLOCK_READINGS: ["hours" | "minutes", string][] = [
  ["hours", "Hours and minutes"],
  ["minutes", "Minutes and seconds"],
];
const SECONDS = [86_400, 3600, 60, 1];

function secondsOf(parts: readonly (string | undefined)[]): number {
  return parts.reduce((sum, part, at) => sum + Number(part?.replace(",", ".") ?? 0) * (SECONDS[at] ?? 0), 0);
}

function inParts(text: string): number | undefined {
  const parts = IN_PARTS.exec(text)?.slice(1);
  return parts && parts.filter(Boolean).length > (/^P(T|\d+D)/.test(text) ? 0 : 1) ? secondsOf(parts) : undefined;
}

/** Elapsed times are numbers. 1:20 is also a ratio and 09:30:00 a time of day, so those need a sign that they are not. */
export const durations: CellDetector = ({ heading: { name, unit }, cells }, { findings, options }) => {
  if (options.text?.includes(name) || !cells.some((cell) => /\d(:\d| ?[dhm][a-z]*,? ?(and )?\d)|^P[T\d]/i.test(cell)))
    return undefined;
  const texts = cells.map(cleanCell);
  const clocks = texts.flatMap((text) => {
    const parts = CLOCK.exec(text);
    return parts ? [parts] : [];
  });
  const spelled = texts.filter((text) => inParts(text) !== undefined);
  const words = texts.filter((text) => kindOf(text) === "word").length - clocks.length - spelled.length;
  if (clocks.length + spelled.length <= words) return undefined;
  const isTimeUnit = unit !== undefined && conversion(unit, "s") !== undefined;
  const isNamed =
    isTimeUnit ||
    ((ELAPSED.test(name) || /\bmm?(in)?:ss?\b/.test(name.replace(/h+:mm:ss/, ""))) && !NOT_ELAPSED.test(name));
  const isPastADay = clocks.some(
    ([, days, first, , third, suffix]) => days || suffix || (Number(first) > 23 && (third || /time/i.test(name))),
  );
  const startsAtZero =
    /^0+:00(:00)?$/.test(texts[0] ?? "") &&
    !NOT_ELAPSED.test(name) &&
    texts.some((text) => /^0+:\d\d:(?!00)/.test(text));
  const isFromZero = clocks.length > 1 && clocks.every(([, , first, , third]) => third && Number(first) < 4);
  if (spelled.length === 0 && !(isNamed || isPastADay || startsAtZero || (isFromZero && !NOT_ELAPSED.test(name))))
    return undefined;

  // A name such as "Injection time" is as fit for the hours of a working day.
  const isDaytime = clocks.every(
    ([, days, first, , third]) => !days && third && Number(first) >= 6 && Number(first) < 24,
  );
  if (spelled.length === 0 && isDaytime && !isTimeUnit && !/duration|elapsed|dauer|reaction|run ?time/i.test(name))
    return undefined;

  const pair = clocks.find(([, days, , , third, suffix]) => !days && !third && !suffix)?.[0];
  const stated = /\bh+:mm?\b|\b(h|hrs?|hours?)\b/.test(name)
    ? "hours"
    : /\bmm?(in)?:ss?\b|\bmin/.test(name)
      ? "minutes"
      : undefined;
  const hasFractions = clocks.some(([, , , second]) => /[.,]/.test(second ?? ""));
  const leading =
    stated ??
    (hasFractions || pair === undefined
      ? "minutes"
      : findings.choose({
          id: `clock:${name}`,
          column: name,
          why: `In "${name}", ${quoted(pair)} may be hours and minutes, or minutes and seconds.`,
          // Beside 1:02:10, a shorter time has more likely lost its hours than its seconds.
          readings: clocks.some(([, , , , third]) => third) ? CLOCK_READINGS.toReversed() : CLOCK_READINGS,
        }));
  const secondsIn = (text: string): number | undefined => {
    const [whole, days, first, second, third, suffix] = CLOCK.exec(text) ?? [];
    if (!whole) return inParts(text);
    const isHours = days || third || (suffix ? suffix.includes("h") : leading === "hours");
    return secondsOf(isHours ? [days, first, second, third] : [days, "0", first, second]);
  };
  const isLong = texts.some((text) => (secondsIn(text) ?? 0) >= 3600);
  const shown = isTimeUnit ? unit : isLong ? "h" : "min";
  const { factor = 1 } = conversion("s", shown) ?? {};
  findings.notes.push(`"${name}" holds elapsed times, which were read in ${shown}.`);
  const read = (cell: string): string => {
    const seconds = secondsIn(cleanCell(cell));
    return seconds === undefined ? cell : `${Number((seconds * factor).toPrecision(15))} ${shown}`;
  };
  return { kind: "computes", read, changes: [] };
};
