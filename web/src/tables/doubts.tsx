import type { ReactElement, ReactNode } from "react";
import type { Doubt } from "../../../src/catalog/table.ts";
import { withoutHints } from "../../../src/support/command-hints.ts";
import type { Input } from "../api.ts";
import { Failure, Notice } from "../parts/states.tsx";
import { useChange } from "../saves.ts";

/** The doubts about how a table was read, each with its readings. */
export function Doubts({ table, doubts = [] }: { table: string; doubts?: Doubt[] }): ReactNode {
  return doubts.map(({ id, why, readings }) => (
    <Notice key={id} kind="warning">
      {withoutHints(why)} Answers that depend on it wait for your choice.
      <div className="choices">
        {readings.map(({ name, text }) => (
          <SettleButton key={name} choice={{ table, doubt: id, reading: name }}>
            {text}
          </SettleButton>
        ))}
      </div>
    </Notice>
  ));
}

export function SettleButton({
  choice,
  children,
}: {
  choice: Input<"POST /api/settle">;
  children: ReactNode;
}): ReactElement {
  const settle = useChange("POST /api/settle");
  return (
    <>
      <button type="button" className="tile" disabled={settle.isPending} onClick={() => settle.mutate(choice)}>
        {children}
        <small>{settle.isPending ? "Reading the file again…" : "Choose this reading for good"}</small>
      </button>
      <Failure error={settle.error} />
    </>
  );
}
