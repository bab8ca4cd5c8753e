// One seeded game of bots and faults. It is written as scenario steps as it is played, so a failure is a scenario file.
import seedrandom from 'seedrandom';
import { stringify } from 'yaml';
import { readScenario } from '../../server/cli/scenario/read.ts';
import { startGame } from '../../server/cli/scenario/run.ts';
import { pageOf, perform, Unsound } from '../../server/cli/scenario/steps.ts';
import { BOTS } from '../../shared/bots/index.ts';
import { commandsFrom } from '../../shared/game/bot-seat.ts';
import { GAME_COMMANDS } from '../../shared/game/game.ts';
import { TEMPLATES } from '../../shared/game/gm/templates.ts';
import { SETTINGS } from '../../shared/game/rulebook/index.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { SPELLS } from '../../shared/rules/lorn/spells.ts';
import { add } from '../../shared/space/vector.ts';
import { monkey as gmMonkey } from '../support/monkey.ts';

const FAULTS = ['refusals', 'disconnects', 'reloads', 'undo', 'rewind', 'skips', 'the GM', 'turns', 'removals'];
const ROUNDS = 150;

function setUp(seed, random, pick) {
  const some = (list) => list.filter(() => random() < 0.6);
  const settings = SETTINGS.filter(
    ({ key }) => !['limbo', 'turning', 'lorn', 'pointBudget'].includes(key) && random() < 0.15,
  );
  const valueOf = ({ range }) =>
    range ? pick([range[0], range[0] + Math.floor(random() * Math.min(20, range[1] - range[0]))]) : random() < 0.5;
  const policies = Array.from({ length: 2 + Math.floor(random() * 4) }, () =>
    pick(['traveller', 'builder', 'raider', 'priest', 'monkey', 'monkey']),
  );
  const tough = () => (random() < 0.7 ? { hp: 300, ht: 14, dr: pick([0, 25]) } : {});
  const creatures = policies.map((policy, index) => {
    const { sheet } = BOTS[policy];
    const traits = { ...sheet.traits, Initiation: pick([0, 3]), "Doesn't Breathe": pick([0, 1, 1]) };
    const spells = policy === 'monkey' ? Object.fromEntries(SPELLS.map(({ name }) => [name, 13])) : {};
    return { ...sheet, ...tough(), name: `${sheet.name} ${index}`, traits, spells, at: [index * 5, (index % 2) * 6] };
  });
  const rulings = {
    raw: pick([null, null, 'air', pick(SUBSTANCES)]),
    ...Object.fromEntries(settings.map((each) => [each.key, valueOf(each)])),
  };
  const rules = [...(random() < 0.9 ? ['limbo'] : []), ...some(['turning', 'lorn'])];
  return {
    policies,
    faults: some(FAULTS),
    head: { title: `Swarm ${seed}`, seed: `swarm ${seed}`, audit: true, rules, rulings, creatures },
  };
}

const yamlOf = (head, steps) =>
  `${stringify(head)}steps:\n${steps.map((step) => `  - ${stringify(step, { collectionStyle: 'flow', lineWidth: 0, aliasDuplicateObjects: false }).trim()}`).join('\n') || '  []'}\n`;

/** Plays one seed, with skips of up to that many hours. Returns the game time played, and the failure if there was one. */
export function playSeed(seed, skipHours) {
  const random = seedrandom(`swarm ${seed}`);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const { policies, faults, head } = setUp(seed, random, pick);
  const game = startGame(readScenario(yamlOf(head, [])));
  const players = Object.keys(game.world.creatures).map((id, index) => ({
    id,
    policy: BOTS[policies[index]].policy,
    awayUntil: 0,
  }));
  const [steps, nextFromGm] = [[], gmMonkey(`gm ${seed}`)];
  const counts = { seconds: 0, accepted: 0, refused: 0 };
  const happens = (fault, chance) => faults.includes(fault) && random() < chance;

  function take(written) {
    steps.push(written);
    const [step] = readScenario(yamlOf({ title: 'One step' }, [written])).steps;
    const { tick } = game.world;
    const applied = perform(game, step, []);
    counts.seconds += step.kind === 'command' ? 0 : (game.world.tick - tick) / 10;
    if (step.kind === 'send') counts[applied.ok ? 'accepted' : 'refused'] += 1;
  }
  const gm = (send) => take({ by: 'gm', send });
  const near = () =>
    add(positionOf(game.world, pick(Object.values(game.world.creatures))), {
      x: random() * 16 - 8,
      y: random() * 16 - 8,
    });

  function meddle() {
    const { world } = game;
    const anyone = pick(Object.keys(world.creatures));
    if (happens('the GM', 0.4)) gm(nextFromGm(world, true).command);
    if (random() < 0.05 && Object.keys(world.creatures).length < 12)
      gm({ do: 'spawn', ...pick(Object.values(TEMPLATES)), at: near(), hidden: random() < 0.2 });
    if (random() < 0.1) gm({ do: 'restore', who: pick(players).id });
    if (happens('turns', 0.05)) gm({ do: world.turns ? 'endTurns' : 'startTurns' });
    if (world.turns)
      gm(
        world.prompts[0]
          ? { do: 'answer', prompt: world.prompts[0].id, option: pick(world.prompts[0].options) }
          : { do: 'endTurn', as: world.turns.current, byOrders: true },
      );
    if (happens('removals', 0.08) && Object.keys(world.creatures).length > 2)
      gm({ do: pick(['bench', 'bench', 'remove', 'hide', 'reveal']), who: anyone });
    if (happens('removals', 0.1)) gm({ do: 'recall', creature: pick(Object.keys(world.bench)) });
    if (happens('refusals', 0.3))
      take({
        by: pick(players).id,
        send: {
          do: pick([...GAME_COMMANDS.keys()]),
          [pick(['who', 'as', 'target', 'at'])]: pick([anyone, Number.NaN, null]),
        },
      });
    if (happens('reloads', 0.2)) take({ strain: 'reload' });
    if (happens('undo', 0.08)) take({ as: 'gm', do: game.redo.length > 0 ? 'redo' : 'undo' });
    if (happens('rewind', 0.01)) take({ as: 'gm', do: 'rewind' });
    if (happens('disconnects', 0.05)) {
      take({ strain: 'disconnect' });
      pick(players).awayUntil = game.world.tick + 300;
    }
  }

  try {
    for (const { id } of players)
      take({ by: id, send: { do: 'orders', claimInDanger: true, fights: 'back', consentToFriends: random() < 0.7 } });
    gm({ do: 'landmark', name: 'The goal', kind: pick(['ground', 'landmark']), at: { x: 60, y: 40 } });
    for (let round = 0; round < ROUNDS; round++) {
      for (const { id, policy, awayUntil } of players) {
        if (game.world.tick < awayUntil || !game.world.creatures[id]) continue;
        for (const send of commandsFrom(policy, pageOf(game, id), game.world.tick, game.world.tick - 10, random))
          take({ by: id, send });
      }
      meddle();
      if (random() < 0.04) take({ strain: 'properties' });
      if (game.world.turns) continue;
      take(
        happens('skips', 0.03)
          ? { [pick(['skip', 'wait'])]: `${Math.ceil(random() * skipHours * 3600)}s` }
          : { ticks: pick([3, 10, 10, 10, 20, 50]) },
      );
    }
    take({ strain: 'properties' });
    return { ...counts, failure: null };
  } catch (error) {
    const cause = error instanceof Unsound ? error.message : error.stack;
    return {
      ...counts,
      failure: {
        cause: `Seed ${seed} (${faults.join(', ')}), step ${steps.length}: ${cause}`,
        scenario: yamlOf(head, steps),
      },
    };
  }
}
