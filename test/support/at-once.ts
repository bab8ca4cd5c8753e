// What the product does a step or a piece at a time, done at once.
import { allAtOnce } from '../../shared/core/steps.ts';
import { piecesOf } from '../../shared/files/pieces.ts';
import { tableWriter } from '../../shared/files/table-file.ts';
import { findCosts } from '../../shared/game/costs/index.ts';

export const costsOf = (world, actor, asked) => allAtOnce(findCosts(world, actor, asked));

export const writeTableFile = (table) => Array.from(piecesOf(table), tableWriter()).join('');
