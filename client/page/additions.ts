import type { ComponentType } from 'preact';
import type { Dialog, TableProps } from '../session/session.ts';

/** What an entry point adds to the table's page: on a server, its seats and links. */
export interface PageAdditions {
  /** For the menu. */
  dialogs: Dialog[];
  /** At the end of the menu. */
  MenuLinks?: ComponentType;
  /** Beside the menu's button. */
  HeaderButtons?: ComponentType<TableProps>;
  /** Under the top bar. */
  Banners?: ComponentType<TableProps>;
  /** The first thing that a new GM is told. */
  gmHint: string;
}

export interface PageProps extends TableProps {
  additions: PageAdditions;
}
