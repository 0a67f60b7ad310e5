import { InvalidArgumentError, Option } from "commander";
import { PAPER_LIMITS } from "../papers/limits.ts";
import type { Region } from "../papers/paper.ts";

export function pagesOption(): Option {
  return new Option("--pages <pages>", "the pages of a PDF to read, such as 3 or 3-5,9").argParser(pageNumbers);
}

export function regionsOption(): Option {
  const help = "where a table is, in points from the top left, such as 3:50,80,550,300 (repeatable)";
  return new Option("--regions <region>", help).argParser(regions);
}

function pageNumbers(text: string): number[] {
  return text.split(",").flatMap((range) => {
    const [, first, last = first] = /^\s*([1-9]\d*)(?:[-–](\d+))?\s*$/.exec(range) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (length >= 1 && length <= PAPER_LIMITS.pages) return Array.from({ length }, (_, at) => Number(first) + at);
    throw new InvalidArgumentError(`Give up to ${PAPER_LIMITS.pages} page numbers from 1, such as 3 or 3-5,9.`);
  });
}

function regions(text: string, earlier: Region[] = []): Region[] {
  const numbers = /^[1-9]\d*:\d+(\.\d+)?(,\d+(\.\d+)?){3}$/.test(text) ? text.split(/[:,]/).map(Number) : [];
  const [page = 0, left = 0, top = 0, right = 0, bottom = 0] = numbers;
  if (left < right && top < bottom) return [...earlier, { page, left, top, right, bottom }];
  throw new InvalidArgumentError("Give PAGE:LEFT,TOP,RIGHT,BOTTOM in points, such as 3:50,80,550,300.");
}
