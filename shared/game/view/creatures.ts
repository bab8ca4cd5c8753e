// What viewers are told of creatures, to which every rule set adds.
import { keyed } from '../../core/collections.ts';
import { listOf, verbWords } from '../../core/words.ts';
import { isWaiting } from '../../gurps/combat/waiting.ts';
import type { Creature, Stance } from '../../gurps/creature.ts';
import { tokenView, woundsOf } from '../../gurps/token.ts';
import { settle } from '../../protocol/settle.ts';
import type { CreatureView, View } from '../../protocol/view.ts';
import { isNative } from '../../rules/limbo/state.ts';
import type { Visibility } from '../../rules/limbo/visibility.ts';
import { lornStatuses } from '../../rules/lorn/view.ts';
import { penaltyOf } from '../../rules/turning/state.ts';
import { turningStatus } from '../../rules/turning/view.ts';
import { glimpse } from '../../space/leg.ts';
import { isWithParty, type World } from '../world.ts';

type From = Visibility<World>;

const STANCES: Record<Stance, string> = {
  'all-out attack': 'all-out',
  'move and attack': 'rushing',
  'double defense': 'guarding',
  'increased defense': 'guarding',
};

function statusesOf(world: World, creature: Creature, grappled: boolean): string[] {
  const { stance, study, crippled } = creature;
  return [
    turningStatus(world, creature),
    stance && STANCES[stance],
    study && (study.kind === 'aim' ? 'aiming' : 'evaluating'),
    isWaiting(world, creature) && 'waiting',
    crippled.length > 0 && 'crippled',
    grappled && 'grappled',
    creature.carrying && 'carrying',
    creature.tending && 'tending',
    ...lornStatuses(world, creature),
  ].filter((status) => typeof status === 'string');
}

function creatureView({ world, gm }: From, creature: Creature, grappled: boolean): CreatureView {
  const { sheet, player, conditions, hidden, policy, hp, group } = creature;
  const withParty = isWithParty(world, creature);
  const statuses = statusesOf(world, creature, grappled);
  const secrets = gm && { secrets: { hidden, policy, hp, maxHp: sheet.hp, group } };
  return {
    name: sheet.name,
    player,
    withParty,
    side: withParty ? 'party' : creature.side,
    token: tokenView(creature),
    wounds: woundsOf(hp, sheet.hp),
    native: isNative(world, creature),
    undead: sheet.undead !== null,
    ...(sheet.body && { body: sheet.body }),
    leg: glimpse(creature.leg, world.tick, player),
    conditions,
    statuses,
    notes: statuses.map((status) =>
      status === 'reluctant'
        ? `reluctant ${penaltyOf(world, creature)}`
        : status === 'crippled'
          ? `crippled ${listOf(creature.crippled)}`
          : verbWords(status),
    ),
    ...secrets,
  };
}

/** The last view of each creature, for the GM and for players, with what it was made from. */
type Remembered = WeakMap<Creature, { survey: From['survey']; grappled: boolean; view: CreatureView }>;
const remembered: Record<'gm' | 'players', Remembered> = { gm: new WeakMap(), players: new WeakMap() };

/** Each is made once for all who see it, and stays the same object until it changes. */
export function creatureViews(from: From): View['creatures'] {
  const { survey, seen, gm } = from;
  const views = remembered[gm ? 'gm' : 'players'];
  const held = new Set(seen.map(({ grappling }) => grappling));
  return keyed(seen, (creature) => {
    const grappled = held.has(creature.id);
    const last = views.get(creature);
    if (last?.survey === survey && last.grappled === grappled) return last.view;
    const view = settle(last?.view, creatureView(from, creature, grappled));
    if (last) Object.assign(last, { survey, grappled, view });
    else views.set(creature, { survey, grappled, view });
    return view;
  });
}
