import { type ReactElement, useId, useState } from "react";
import type { Expression } from "../../../src/plan/tree.ts";
import { useApi } from "../api.ts";
import { Entry } from "../parts/inputs.tsx";
import type { Known } from "./columns.ts";
import { type Node, typedValue } from "./edits.ts";

interface ValueProps {
  value: Node<"value">;
  label?: string;
  /** The column that it is compared with, whose values are suggested. */
  against?: Known;
  onChange(value: Expression): void;
}

export function ValueEditor({ value: { value, unit }, label = "Value", against, onChange }: ValueProps): ReactElement {
  const id = useId();
  const [text, setText] = useState("");
  const isText = against?.type === "text";
  const search = text && isText && against.origin ? { text, ...against.origin } : undefined;
  const found = useApi("POST /api/values", search, { keepsLast: true }).data?.values.map(({ value }) => value);
  const suggestions = new Set(found ?? (isText ? against.profile?.examples : []));
  const isNumeric = against ? against.type === "number" : typeof value === "number";
  const implied = !unit && against?.unit && !against.name.includes(`(${against.unit})`) && against.unit;
  return (
    <>
      <Entry
        label={label}
        list={isText ? id : undefined}
        value={unit ? `${value} ${unit}` : String(value)}
        onType={setText}
        onCommit={(typed) => onChange(typedValue(typed, isNumeric))}
      />
      {isText && (
        <datalist id={id}>
          {[...suggestions].map((one) => (
            <option key={one} value={one} />
          ))}
        </datalist>
      )}
      {implied && <span className="unit">{implied}</span>}
    </>
  );
}
