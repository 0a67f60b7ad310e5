import { Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "../api.ts";
import { Empty, Loaded } from "../parts/states.tsx";
import { linkTo } from "../place.ts";

/** What stands under the empty question box: examples from the catalog, or the way to fill it. */
export function Welcome(): ReactNode {
  const tables = useApi("GET /api/tables", {});
  const examples = useApi("GET /api/examples", {});
  if (tables.data && !tables.data.tables.some(({ hasData }) => hasData)) {
    return (
      <Empty Icon={Table2} title="No tables yet">
        <p>Add a spreadsheet or a CSV file, and then ask about it.</p>
        <a className="button primary" href={linkTo("tables")}>
          Add a table
        </a>
      </Empty>
    );
  }
  return (
    <Loaded query={examples}>
      {({ examples }) =>
        examples.length > 0 && (
          <section aria-label="Examples">
            <h2 className="eyebrow">From your tables</h2>
            <div className="examples">
              {examples.map(({ question, table }) => (
                <a key={question} className="tile" href={linkTo("ask", { q: question })}>
                  {question}
                  <small>{table}</small>
                </a>
              ))}
            </div>
          </section>
        )
      }
    </Loaded>
  );
}
