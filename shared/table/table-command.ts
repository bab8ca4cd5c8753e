import { z } from 'zod';
import type { CommandInfo, Input } from '../gurps/command.ts';
import type { Cost } from '../gurps/refusal.ts';
import type { Reply } from '../protocol/messages.ts';
import { DONE, type Connection, type TableState } from './state.ts';

/** A command that the table carries out itself. `run` is given fields that have passed the schema. */
export interface TableCommandDefinition<Fields = unknown> extends CommandInfo {
  /** Only a type: what must be sent. */
  input?: Fields;
  costs?(state: TableState, fields: Fields): Cost[];
  run(state: TableState, fields: Fields, connection: Connection): Reply | Promise<Reply>;
}

/** It is the GM's, unless it says otherwise. */
export const tableCommand = <Shape extends z.ZodRawShape = {}>(
  rules: Omit<TableCommandDefinition<Input<Shape>>, 'by' | 'schema'> & { by?: 'anyone'; fields?: Shape },
): TableCommandDefinition<Input<Shape>> => ({
  by: 'gm',
  plan: false,
  schema: z.strictObject({ ...rules.fields }),
  ...rules,
});

/** Changes what one page looks at. */
export function changePage(connection: Connection, changes: Partial<Connection>): Reply {
  connection.due ??= 'patch';
  Object.assign(connection, changes);
  return DONE;
}
