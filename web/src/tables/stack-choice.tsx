import type { ReactNode } from "react";
import { Entry, Field } from "../parts/inputs.tsx";
import { Notice } from "../parts/states.tsx";
import { usePlace } from "../place.ts";

/** Offers to make one table of an upload's files or sheets that have the same columns. */
export function StackChoice({ stackable = [] }: { stackable?: string[] }): ReactNode {
  const { parameters, adjust } = usePlace();
  const { stack, pattern = "", folder, as: name = "" } = parameters;
  if (!stack) {
    return (
      stackable.length > 1 && (
        <Notice kind="info">
          {`${stackable.length} of these tables have the same columns. `}
          <button type="button" className="link" onClick={() => adjust({ stack: "yes" })}>
            Stack them into one
          </button>
        </Notice>
      )
    );
  }
  return (
    <section className="card" aria-label="Stack">
      <header>
        <h2>One table</h2>
        <span className="muted">The catalog keeps a copy of the files, so that more can join them.</span>
        <div className="actions">
          <button type="button" className="quiet" onClick={() => adjust({ stack: "", pattern: "", as: "" })}>
            Keep them apart
          </button>
        </div>
      </header>
      {folder !== undefined && (
        <div className="fields">
          <Field label="Table name">
            <Entry
              label="Table name"
              value={name}
              placeholder={folder}
              onCommit={(text) => adjust({ as: text.trim() })}
            />
          </Field>
          <Field label="Columns from file names" isWide>
            <Entry
              label="Columns from file names"
              value={pattern}
              placeholder="{Catalyst}_{T (K)}K"
              onCommit={(text) => adjust({ pattern: text.trim() })}
            />
          </Field>
        </div>
      )}
    </section>
  );
}
