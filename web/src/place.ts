import { useSyncExternalStore } from "react";

type Parameters = Record<string, string | undefined>;

/** Where the workbench is. It all lives in the address's fragment, so a link or the back button restores it. */
export interface Place {
  page: string;
  parameters: Parameters;
}

export function linkTo(page: string, parameters: Parameters = {}): string {
  const query = new URLSearchParams(
    Object.entries(parameters).flatMap(([key, value]) => (value ? [[key, value]] : [])),
  );
  return `#/${page}${query.size > 0 ? `?${query}` : ""}`;
}

export function goTo(page: string, parameters?: Parameters): void {
  location.hash = linkTo(page, parameters);
}

function subscribe(onChange: () => void): () => void {
  addEventListener("hashchange", onChange);
  return () => removeEventListener("hashchange", onChange);
}

export function usePlace(): Place {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [, page, query] = hash.match(/^#\/(\w+)\??(.*)$/s) ?? [];
  return { page: page ?? "ask", parameters: Object.fromEntries(new URLSearchParams(query)) };
}
