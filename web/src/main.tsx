import "./no-eval.ts";
import "@fontsource-variable/inter";
import "../../assets/colours.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/grid.css";
import "./styles/ask.css";
import "./styles/editor.css";
import "./styles/tables.css";
import "./styles/templates.css";
import "./styles/runs.css";
import "./styles/study.css";
import "./styles/phone.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { HashRouter } from "react-router";
import { queryClient } from "./api.ts";
import { App } from "./app.tsx";
import { resumeSaves } from "./saves.ts";

resumeSaves();
createRoot(document.getElementById("root") ?? document.body).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      {/* A click that follows a change of address at once must find the page already changed. */}
      <HashRouter useTransitions={false}>
        <App />
      </HashRouter>
    </QueryClientProvider>
  </StrictMode>,
);
