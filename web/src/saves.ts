// Every change to the server goes through here, so that the page can always say whether it is saved.
import { type MutationState, type UseMutationResult, useMutation, useMutationState } from "@tanstack/react-query";
import type { Template } from "../../src/benchmark/templates/template.ts";
import { jsonOrNothing } from "../../src/support/validate.ts";
import { apiQuery, call, type Input, type Output, queryClient, type Route } from "./api.ts";

const STORED = "catatqa-unsaved";
const SAVES = ["change", "save"];

/** A small change that the user does not wait for. It is kept until it is saved or discarded, even over a reload. */
export type Save<R extends Route = Route> = {
  [One in R]: {
    route: One;
    input: Input<One>;
    /** What it is, for the list of those that failed. */
    what: string;
    /** What it changes. A later save with the same key takes the place of one that failed. */
    key: string;
    /** The address of the view that shows it, for a change that the page moves on from. */
    link?: string;
  };
}[R];

export interface Unsaved {
  id: number;
  save: Save;
  /** Null while it is on its way. */
  error: Error | null;
}

const mutations = queryClient.getMutationCache();
const unsaved = () => mutations.findAll({ mutationKey: SAVES }).filter(({ state }) => state.status !== "success");
const saveOf = ({ state }: { state: MutationState }): Save => state.variables as Save;

// A mutation's `scope` would keep this order too, but it pauses while the tab is hidden.
let queue: Promise<unknown> = Promise.resolve();

/** Sends a change after those before it, and says whether it was saved. */
export function save(change: Save): Promise<boolean> {
  for (const old of unsaved()) if (old.state.error && saveOf(old).key === change.key) mutations.remove(old);
  const sent = queue.then(() => call(change.route, change.input));
  queue = sent.catch(() => {});
  const mutation = mutations.build(queryClient, {
    mutationKey: SAVES,
    gcTime: Number.POSITIVE_INFINITY,
    mutationFn: (_: Save) => sent,
    async onSettled(result) {
      await (result && change.route.startsWith("POST /api/templates/") ? showTemplates(result) : readAgain());
      for (const old of mutations.findAll({ mutationKey: SAVES })) {
        const isOutdated = old.state.status === "success" || saveOf(old).key === change.key;
        if (isOutdated && old.mutationId < mutation.mutationId) mutations.remove(old);
      }
    },
  });
  return mutation.execute(change).then(
    () => true,
    () => false,
  );
}

export function discard(id: number): void {
  for (const mutation of unsaved()) if (mutation.mutationId === id) mutations.remove(mutation);
}

/** The saves that are on their way or have failed, oldest first. */
export function useUnsaved(): Unsaved[] {
  return useMutationState({
    filters: { mutationKey: SAVES, predicate: ({ state }) => state.status === "pending" || state.status === "error" },
    select: (mutation) => ({ id: mutation.mutationId, save: saveOf(mutation), error: mutation.state.error }),
  });
}

/** A change that the user waits for, and whose failure is shown where it was asked for. It follows the queued saves. */
export function useChange<R extends Route>(
  route: R,
  onDone?: (result: Output<R>) => void,
): UseMutationResult<Output<R>, Error, Input<R>> {
  return useMutation({
    mutationKey: ["change"],
    mutationFn: (input: Input<R>) => queue.then(() => call(route, input)),
    onSuccess: (result) => onDone?.(result),
    onSettled: () => readAgain(),
  });
}

/** Reads again whatever is on show, and waits for the lists, which are quick. */
function readAgain(): Promise<void> {
  const isList = (route: unknown): boolean => /^GET (?!\/api\/(examples|run)$)/.test(String(route));
  const isOfUpload = (route: unknown): boolean => /\/api\/(preview|pdf)/.test(String(route));
  queryClient.invalidateQueries({ predicate: ({ queryKey: [route] }) => !isList(route) && !isOfUpload(route) });
  return queryClient.invalidateQueries({ predicate: ({ queryKey: [route] }) => isList(route) });
}

/** Puts saved templates in the list, which would be slow to fetch again after every verdict. */
async function showTemplates(result: object): Promise<void> {
  const { queryKey } = apiQuery("GET /api/templates", {});
  if (queryClient.isFetching({ queryKey })) {
    await queryClient.cancelQueries({ queryKey });
    return queryClient.refetchQueries({ queryKey });
  }
  const saved = (
    "template" in result ? [result.template] : (result as Output<"GET /api/templates">).templates
  ) as Template[];
  queryClient.setQueryData(
    queryKey,
    (list) => list && { templates: list.templates.map((old) => saved.find(({ id }) => id === old.id) ?? old) },
  );
}

/** Sends what the last load of this tab left unsaved, and keeps what this one leaves. */
export function resumeSaves(): void {
  const left = (jsonOrNothing(sessionStorage.getItem(STORED) ?? "") ?? []) as Save[];
  const store = (): void =>
    sessionStorage.setItem(STORED, JSON.stringify(unsaved().flatMap((one) => saveOf(one) ?? [])));
  for (const change of left) save(change);
  mutations.subscribe(store);
  addEventListener("beforeunload", (event) => {
    // Leaving a box saves what was typed in it.
    if (document.activeElement?.matches("[data-saves]")) (document.activeElement as HTMLElement).blur();
    store();
    // A closed tab forgets its storage.
    if (unsaved().length > 0 || queryClient.isMutating({ mutationKey: ["change"] }) > 0) event.preventDefault();
  });
}
