import { ChartColumn, ListChecks, MessageSquareText, Table2 } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { AskPage } from "./ask/ask-page.tsx";
import { Boundary } from "./parts/boundary.tsx";
import { ThemeSwitch } from "./parts/theme-switch.tsx";
import { linkTo, usePlace } from "./place.ts";
import { RunsPage } from "./runs/runs-page.tsx";
import { TablesPage } from "./tables/tables-page.tsx";
import { TemplatesPage } from "./templates/templates-page.tsx";

const PAGES = [
  { id: "ask", title: "Ask", Icon: MessageSquareText, Page: AskPage },
  { id: "tables", title: "Tables", Icon: Table2, Page: TablesPage },
  { id: "templates", title: "Templates", Icon: ListChecks, Page: TemplatesPage },
  { id: "runs", title: "Runs", Icon: ChartColumn, Page: RunsPage },
] as const;

export function App(): ReactElement {
  const { page } = usePlace();
  const current = PAGES.find(({ id }) => id === page) ?? PAGES[0];
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${current.title} · catatqa`;
  }, [current]);
  return (
    <>
      <header className="top">
        <button type="button" className="skip" onClick={() => main.current?.focus()}>
          Skip to the page
        </button>
        <a className="brand" href={linkTo("ask")}>
          <img src="/icon.svg" alt="" width="24" height="24" /> catatqa
        </a>
        <nav aria-label="Pages">
          {PAGES.map(({ id, title, Icon }) => (
            <a key={id} href={linkTo(id)} aria-current={id === current.id ? "page" : undefined}>
              <Icon /> {title}
            </a>
          ))}
        </nav>
        <ThemeSwitch />
      </header>
      <main ref={main} tabIndex={-1}>
        <Boundary key={current.id}>
          <current.Page />
        </Boundary>
      </main>
    </>
  );
}
