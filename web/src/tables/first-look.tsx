import type { ReactNode } from "react";
import { counted } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { Notice } from "../parts/states.tsx";

const MOST_OPEN = 3;

/** What a colleague would point out. Most tables give no cause, and then it takes no room. */
export function FirstLook({ table }: { table: string }): ReactNode {
  const remarks = useApi("POST /api/first-look", { table }).data?.remarks ?? [];
  if (remarks.length === 0) return null;
  return (
    <Notice kind="info">
      <details open={remarks.length <= MOST_OPEN}>
        <summary>{`At a first look: ${counted(remarks.length, "thing")} to check. No data was changed.`}</summary>
        <ul className="notes">
          {remarks.map(({ text }) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}
