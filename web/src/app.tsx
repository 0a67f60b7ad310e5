import { Bookmark, ChartColumn, FileQuestion, ListChecks, MessageSquareText, Table2 } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { Navigate, NavLink, Route, Routes, useLocation } from "react-router";
import { AskPage } from "./ask/ask-page.tsx";
import { Boundary } from "./parts/boundary.tsx";
import { FailedSaves, SaveStatus } from "./parts/save-status.tsx";
import { ThemeSwitch } from "./parts/theme-switch.tsx";
import { QuestionsPage } from "./questions/questions-page.tsx";
import { RunsPage } from "./runs/runs-page.tsx";
import { StudyPage } from "./study/study-page.tsx";
import { IntakeContext, useIntakeState } from "./tables/intake.ts";
import { TablesPage } from "./tables/tables-page.tsx";
import { TemplatesPage } from "./templates/templates-page.tsx";

const PAGES = [
  { path: "/ask", title: "Ask", Icon: MessageSquareText, Page: AskPage },
  { path: "/tables", title: "Tables", Icon: Table2, Page: TablesPage },
  { path: "/study", title: "Study", Icon: Bookmark, Page: StudyPage },
  { path: "/templates", title: "Templates", Icon: ListChecks, Page: TemplatesPage },
  { path: "/questions", title: "Questions", Icon: FileQuestion, Page: QuestionsPage },
  { path: "/runs", title: "Runs", Icon: ChartColumn, Page: RunsPage },
] as const;

export function App(): ReactElement {
  const { pathname, search } = useLocation();
  const main = useRef<HTMLElement>(null);
  const intake = useIntakeState();
  useEffect(() => {
    document.title = `${PAGES.find(({ path }) => path === pathname)?.title ?? "Ask"} · catatqa`;
    sessionStorage.setItem(`catatqa-${pathname}`, search);
  }, [pathname, search]);
  // A page's list can be long, so this passes it too.
  const skip = (): void =>
    (main.current?.querySelector<HTMLElement>(":not(.shows-list) > .pane[tabindex]") ?? main.current)?.focus();
  // Each page opens as it was left.
  const viewOf = (path: string): string =>
    path === pathname ? search : (sessionStorage.getItem(`catatqa-${path}`) ?? "");
  return (
    <IntakeContext value={intake}>
      <header className="top">
        <button type="button" className="skip" onClick={skip}>
          Skip to the page
        </button>
        <span className="brand">
          <img src="/icon.svg" alt="" width="24" height="24" /> catatqa
        </span>
        <nav aria-label="Pages">
          {PAGES.map(({ path, title, Icon }) => (
            <NavLink key={path} to={path + viewOf(path)}>
              <Icon /> {title}
            </NavLink>
          ))}
        </nav>
        <SaveStatus />
        <ThemeSwitch />
      </header>
      <main ref={main} tabIndex={-1} className={intake.isDragging ? "dragging" : undefined}>
        <Boundary key={pathname}>
          <Routes>
            {PAGES.map(({ path, Page }) => (
              <Route key={path} path={path} element={<Page />} />
            ))}
            <Route path="*" element={<Navigate to="/ask" replace />} />
          </Routes>
        </Boundary>
      </main>
      <FailedSaves />
    </IntakeContext>
  );
}
