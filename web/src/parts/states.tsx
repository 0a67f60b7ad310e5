import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

const NOTICE_ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Notice({ kind, children }: { kind: keyof typeof NOTICE_ICONS; children: ReactNode }): ReactElement {
  const Icon = NOTICE_ICONS[kind];
  return (
    <div className={`notice ${kind}`} role={kind === "error" ? "alert" : "note"}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

export function Failure({ error }: { error: Error | null | undefined }): ReactNode {
  return error && <Notice kind="error">{error.message}</Notice>;
}

export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactElement {
  return (
    <div className="loading" role="status">
      <LoaderCircle className="spin" /> {children}
    </div>
  );
}

export function Empty({
  Icon,
  title,
  children,
}: {
  Icon: LucideIcon;
  title: string;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Shows a request's data, or that it is loading, or why it failed. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children(data: T): ReactNode }): ReactNode {
  if (query.data !== undefined && !query.error) return children(query.data);
  if (!query.error) return <Loading />;
  return (
    <Notice kind="error">
      {query.error.message}{" "}
      <button type="button" className="link" onClick={() => query.refetch()}>
        Try again
      </button>
    </Notice>
  );
}
