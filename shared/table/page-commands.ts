// Commands that change only what pages show.
import { z } from 'zod';
import { amount, anyCommand, creatureId, idOf, name, point, tagged } from '../core/fields.ts';
import { LIMITS } from '../core/limits.ts';
import { list } from '../core/saved.ts';
import { describeAdventure, describeCreatures } from '../game/adventure/describe.ts';
import { withoutRefusedSteps } from '../game/adventure/start.ts';
import { preview } from '../game/game.ts';
import { GM_ONLY } from '../gurps/command.ts';
import type { Preview } from '../gurps/refusal.ts';
import { allCreatures } from '../gurps/world.ts';
import { inSlices, stepByStep } from './slices.ts';
import { DONE, refused, viewerOf } from './state.ts';
import { changePage, tableCommand } from './table-command.ts';
import { checkpointId, checkpointWithId, NO_CHECKPOINT, worldOf } from './timeline.ts';

export const pageCommands = {
  viewAs: tableCommand({
    about: 'Shows this page what a creature’s player would see, or the GM’s own view again.',
    undo: 'never',
    fields: { creature: creatureId.nullable() },
    run: (_, fields, connection) => changePage(connection, { pretending: fields.creature, due: 'fresh' }),
  }),
  look: tableCommand({
    by: 'anyone',
    about:
      'Says where this page’s map is, and how far it shows. The GM is sent the raw areas there, and so is anyone else who has them in sight.',
    undo: 'never',
    fields: { at: point, radius: amount(1, LIMITS.coordinateYd).optional() },
    run: (_, { at, radius }, connection) => changePage(connection, { focus: { ...at, radiusYd: radius } }),
  }),
  preview: tableCommand({
    by: 'anyone',
    about: 'Says whether each of some commands would be refused, and what it would come to.',
    undo: 'never',
    fields: {
      commands: list(tagged('command', anyCommand), LIMITS.previews),
    },
    async run(state, { commands }, connection) {
      const giveWay = inSlices(state.host.clock);
      const previews: Preview[] = [];
      for (const command of commands) {
        previews.push(preview(state.world, viewerOf(state, connection), command));
        await giveWay();
      }
      return { ...DONE, previews };
    },
  }),
  describe: tableCommand({
    about:
      'Answers with the steps of an adventure that has all that the GM has made, or only some creatures; now, or at a checkpoint.',
    undo: 'never',
    fields: { title: name, members: list(creatureId).optional(), checkpoint: checkpointId.optional() },
    async run(state, { title, members, checkpoint }) {
      if (checkpoint !== undefined && !checkpointWithId(state, checkpoint)) return NO_CHECKPOINT;
      const world = checkpoint === undefined ? state.world : await worldOf(state, checkpoint);
      const creatures = allCreatures(world).filter(({ id }) => members?.includes(id));
      if (members && creatures.length === 0) return refused('There is no such creature.');
      const described = members ? describeCreatures(world, title, creatures) : describeAdventure(world, title);
      return { ...DONE, described: await stepByStep(state.host.clock, withoutRefusedSteps(described)) };
    },
  }),
  ping: tableCommand({
    by: 'anyone',
    about: 'Marks a point on everyone’s map. The GM can also pull their maps to it.',
    undo: 'never',
    fields: { place: z.strictObject({ frame: idOf('island').nullable(), at: point }), pull: z.boolean().optional() },
    run(state, { place, pull = false }, connection) {
      const isGm = connection.credential.kind === 'gm';
      if (pull && !isGm) return refused(GM_ONLY);
      const by = isGm ? 'The GM' : state.world.creatures[viewerOf(state, connection).creature ?? '']?.sheet.name;
      if (by === undefined) return refused('Pick a character first.');
      state.pings.push({ place, by, pull });
      return DONE;
    },
  }),
};
