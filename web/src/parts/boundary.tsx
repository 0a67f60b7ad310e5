import { Component, type ReactNode } from "react";
import { messageOf } from "../../../src/support/errors.ts";
import { Notice } from "./states.tsx";

/** Keeps a fault in one part from blanking the whole workbench. */
export class Boundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) return this.props.children;
    return <Notice kind="error">This part could not be shown ({this.state.fault}). Reload the page.</Notice>;
  }
}
