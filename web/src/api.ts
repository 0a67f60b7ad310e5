import {
  keepPreviousData,
  QueryClient,
  queryOptions,
  skipToken,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import type { z } from "zod";
import type { API } from "../../src/server/api/index.ts";
import { withoutHints } from "../../src/support/command-hints.ts";
import { atItsControl } from "./labels.ts";

export type Route = keyof typeof API;
export type Input<R extends Route> = z.input<(typeof API)[R]["input"]>;
export type Output<R extends Route> = Awaited<ReturnType<(typeof API)[R]["run"]>>;

// The server is on this machine, so the browser's idea of being offline does not matter.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      retry: false,
      networkMode: "always",
      // Another tab or command may have changed these meanwhile.
      refetchOnWindowFocus: ({ queryKey: [route] }) => /^GET \/api\/(tables?|templates)$/.test(String(route)),
    },
    mutations: { networkMode: "always" },
  },
});

export class RequestError extends Error {
  /** Whether the server looked at the request and said no, so that sending it again is of no use. */
  readonly isRefusal: boolean;

  constructor(
    message: string,
    readonly status: number,
  ) {
    super(withoutHints(message));
    this.isRefusal = status === 400 || status === 409 || status === 413;
  }
}

interface Sending {
  signal?: AbortSignal;
  file?: Blob;
}

/** Sends a request, and throws the server's own message if it fails. */
export async function send<R extends Route>(
  route: R,
  input: Input<R>,
  { signal, file }: Sending = {},
): Promise<Response> {
  const [method, path = ""] = route.split(" ");
  const hasJson = method !== "GET" && !file;
  const response = await fetch(hasJson ? path : `${path}?${new URLSearchParams(input as Record<string, string>)}`, {
    method,
    signal,
    headers: { "Content-Type": hasJson ? "application/json" : "application/octet-stream" },
    body: hasJson ? JSON.stringify(input) : file,
  }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Check that catatqa serve is still running.");
  });
  if (response.ok) return response;
  const { message = `The server replied with status ${response.status}.`, problems } =
    (await response.json().catch(() => undefined))?.error ?? {};
  throw new RequestError(problems?.map(atItsControl).join(" ") ?? message, response.status);
}

export async function call<R extends Route>(route: R, input: Input<R>, sending?: Sending): Promise<Output<R>> {
  return (await send(route, input, sending)).json();
}

/** A read from the server, as the query library takes it. */
export function apiQuery<R extends Route>(route: R, input: Input<R>) {
  return queryOptions<Output<R>>({ queryKey: [route, input], queryFn: ({ signal }) => call(route, input, { signal }) });
}

interface Reading {
  /** Reads again when this changes. */
  version?: string | number;
  /** Shows the last result until the new one arrives. */
  keepsLast?: boolean;
  everyMs?: number;
}

/** Reads from the server once there is an input. A request that is no longer needed is cancelled. */
export function useApi<R extends Route>(
  route: R,
  input: Input<R> | undefined,
  { keepsLast, everyMs, version }: Reading = {},
): UseQueryResult<Output<R>> {
  return useQuery<Output<R>>({
    queryKey: version === undefined ? [route, input] : [route, input, version],
    queryFn: input === undefined ? skipToken : ({ signal }) => call(route, input, { signal }),
    placeholderData: keepsLast && input !== undefined ? keepPreviousData : undefined,
    refetchInterval: everyMs,
  });
}
