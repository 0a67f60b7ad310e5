import { useMutationState } from "@tanstack/react-query";
import { Check, CircleAlert, LoaderCircle } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { counted } from "../../../src/support/words.ts";
import { RequestError } from "../api.ts";
import { discard, save, type Unsaved, useUnsaved } from "../saves.ts";
import { Notice } from "./states.tsx";

/** Whether all that was changed has reached the server. */
export function SaveStatus(): ReactElement {
  const states = useMutationState({ filters: { mutationKey: ["change"] }, select: ({ state }) => state.status });
  const hasFailed = useUnsaved().some(({ error }) => error) || states.at(-1) === "error";
  const state = states.includes("pending") ? "saving" : hasFailed ? "failed" : states.length > 0 ? "saved" : undefined;
  return (
    <span className="save-status" role="status" aria-label="Changes">
      <SaveBadge state={state} />
    </span>
  );
}

export type SaveState = "saving" | "failed" | "saved";

export function stateOf(unsaved: Unsaved[]): SaveState | undefined {
  return unsaved.length === 0 ? undefined : unsaved.some(({ error }) => error) ? "failed" : "saving";
}

export function SaveBadge({ state }: { state: SaveState | undefined }): ReactNode {
  if (state === undefined) return null;
  return (
    <span className={`badge ${{ saving: "open", failed: "bad", saved: "" }[state]}`}>
      {state === "saving" ? <LoaderCircle className="spin" /> : state === "failed" ? <CircleAlert /> : <Check />}
      {{ saving: "Saving…", failed: "Not saved", saved: "Saved" }[state]}
    </span>
  );
}

/** The changes that were not saved. They stay on every page until they are saved or discarded. */
export function FailedSaves(): ReactNode {
  const failed = useUnsaved().filter(({ error }) => error);
  const passing = failed.filter(({ error }) => !(error instanceof RequestError && error.isRefusal));
  if (failed.length === 0) return null;
  return (
    <section className="failed-saves" aria-label="Not saved">
      <Notice kind="error">
        <b>{counted(failed.length, "change was", "changes were")} not saved.</b>{" "}
        {passing.length > 0 && (
          <button type="button" className="link" onClick={() => passing.map((one) => save(one.save))}>
            Try again
          </button>
        )}
        <ul>
          {failed.map(({ id, save: { what, link }, error }) => (
            <li key={id}>
              {what}: {error?.message} {link?.startsWith("#") && <a href={link}>Show it</a>}{" "}
              <button type="button" className="link" onClick={() => discard(id)}>
                Discard
              </button>
            </li>
          ))}
        </ul>
      </Notice>
    </section>
  );
}
