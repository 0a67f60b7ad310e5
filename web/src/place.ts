import { useLocation, useNavigate } from "react-router";
import type { ZodType } from "zod";
import { jsonOrNothing } from "../../src/support/validate.ts";

/** Text stands in an address as it is, and anything else as JSON. What is empty is left out. */
type Given = Record<string, string | number | object | undefined>;

/** Where the workbench is. It all lives in the address's fragment, so a link, a reload or Back restores it. */
export interface Place {
  parameters: Record<string, string | undefined>;
  goTo(page: string, parameters?: Given): void;
  /** Changes some parameters of this view, and adds nothing to the browser's history. */
  adjust(parameters: Given): void;
}

function pathTo(page: string, parameters: Given = {}): string {
  const query = new URLSearchParams(
    Object.entries(parameters).flatMap(([key, value]) =>
      !value || (Array.isArray(value) && value.length === 0)
        ? []
        : [[key, typeof value === "string" ? value : JSON.stringify(value)]],
    ),
  );
  return `/${page}${query.size > 0 ? `?${query}` : ""}`;
}

export function linkTo(page: string, parameters?: Given): string {
  return `#${pathTo(page, parameters)}`;
}

export function usePlace(): Place {
  const [{ pathname, search }, navigate] = [useLocation(), useNavigate()];
  const parameters = Object.fromEntries(new URLSearchParams(search));
  return {
    parameters,
    goTo: (page, given) => void navigate(pathTo(page, given)),
    adjust: (given) => void navigate(pathTo(pathname.slice(1), { ...parameters, ...given }), { replace: true }),
  };
}

/** A parameter that holds JSON, unless it is absent or damaged. */
export function parsed<T>(schema: ZodType<T>, text: string | undefined): T | undefined {
  return text === undefined ? undefined : schema.safeParse(jsonOrNothing(text)).data;
}

/** A parameter that counts from 0. */
export function offsetIn(text: string | undefined): number {
  return /^\d{1,15}$/.test(text ?? "") ? Number(text) : 0;
}
