export type DateOrder = "dmy" | "mdy";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME =
  /[T ,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([AP]M)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?|(?:UTC|GMT) ?[+-]\d\d?(?::?\d\d)?)?$/i;
/** Most dates are ISO already, and on a day that every month has. */
const SURELY_ISO =
  /^(19|20)\d\d-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])([T ](?!00:00:00)([01]\d|2[0-3]):[0-5]\d:[0-5]\d)?$/;

/**
 * Reads cleaned text as an ISO date, with its time if it has one. A time with an offset stays as it is written.
 * A two-digit year counts only after slashes or a month's name, since 10-10-10 is a ratio.
 */
export function readDate(text: string, order: DateOrder, clock: "written" | "utc" = "written"): string | undefined {
  if (text.length < 6 || text.length > 45) return undefined;
  if (SURELY_ISO.test(text)) return text.replace(" ", "T");
  const time = TIME.exec(text);
  const parts = dayParts(time ? text.slice(0, time.index) : text, order);
  if (!parts) return undefined;
  const [shortYear, month, day] = parts;
  const year = shortYear < 100 ? shortYear + (shortYear < 70 ? 2000 : 1900) : shortYear;
  const moment = new Date(Date.UTC(year, month - 1, day));
  if (year < 1600 || year > 2200 || moment.getUTCMonth() !== month - 1 || moment.getUTCDate() !== day) return undefined;
  if (!time) return moment.toISOString().slice(0, 10);

  const [, hours, minutes, seconds = "0", fraction = "", half] = time;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === "PM" ? 12 : 0) : Number(hours);
  moment.setUTCHours(hour, Number(minutes) - (clock === "utc" ? (offsetOf(text) ?? 0) : 0), Number(seconds));
  return `${moment.toISOString().slice(0, 19)}${`.${fraction}`.replace(/\.?0*$/, "")}`.replace(/T00:00:00$/, "");
}

/** The minutes that a time is ahead of UTC, if it says. */
export function offsetOf(text: string): number | undefined {
  const zone = TIME.exec(text)?.[6];
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?):?(\d\d)?$/.exec(zone ?? "") ?? [];
  return zone === undefined ? undefined : (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) + 0;
}

/** The date that a spreadsheet stores as this count of days. */
export function dateOfSerial(days: number, date1904 = false): string | undefined {
  const moment = new Date(Date.UTC(1899, 11, 30) + Math.round((days + (date1904 ? 1462 : 0)) * 86_400_000));
  return Number.isNaN(moment.getTime()) ? undefined : moment.toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, "");
}

/** Whether a date's year has two digits, which alone is weak proof that it is one. */
export function hasShortYear(text: string): boolean {
  return /^\d{1,2}\/\d{1,2}\/\d\d(?!\d)/.test(text);
}

function dayParts(text: string, order: DateOrder): [year: number, month: number, day: number] | undefined {
  const yearFirst = /^(\d{4})(?:([-/.])|年)(\d{1,2})(?:\2|月)(\d{1,2})日?$/.exec(text);
  if (yearFirst) return [Number(yearFirst[1]), Number(yearFirst[3]), Number(yearFirst[4])];
  const yearLast = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|(?<=\/)\d\d)$/.exec(text);
  if (yearLast) {
    const [first, second, year] = [Number(yearLast[1]), Number(yearLast[3]), Number(yearLast[4])];
    // Nobody writes the month first with dots.
    return order === "dmy" || yearLast[2] === "." ? [year, second, first] : [year, first, second];
  }
  const named = (
    /^(?:[a-z]{3,9}, )?(?<day>\d{1,2})\.?[ -](?<month>[a-z]{3,9})\.?,?[ -](?<year>\d{4}|\d\d)$/i.exec(text) ??
    /^(?:[a-z]{3,9}, )?(?<month>[a-z]{3,9})\.? (?<day>\d{1,2})(?:st|nd|rd|th)?,? (?<year>\d{4})$/i.exec(text)
  )?.groups;
  const month = named ? MONTHS.findIndex((name) => name.startsWith(String(named.month).toLowerCase())) : -1;
  return named && month >= 0 ? [Number(named.year), month + 1, Number(named.day)] : undefined;
}
