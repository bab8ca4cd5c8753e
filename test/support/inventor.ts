// Makes up any command from its schema and its fields' tags, so that a new command needs nothing here.
import { thingsOf } from '../../shared/adventure/things.ts';
import { secondOf } from '../../shared/core/time.ts';
import { GAME_COMMANDS } from '../../shared/game/game.ts';
import { TEMPLATES } from '../../shared/game/gm/templates.ts';
import { HUMANOID, RANDOM } from '../../shared/gurps/body/locations.ts';
import { positionOf } from '../../shared/gurps/world.ts';
import { describeCommand } from '../../shared/protocol/commands.ts';
import { mageOf } from '../../shared/rules/lorn/state.ts';
import { ALL_COMMANDS } from '../../shared/table/commands.ts';
import { ragingStorms } from '../../shared/rules/limbo/raw/storms.ts';

const SCHEMAS = new Map([...ALL_COMMANDS].map(([verb, info]) => [verb, describeCommand(verb, info).schema]));

const NOBODY = 'x00000000000';
const NAMES = ['Ash', 'Birch', 'Cedar', 'Zoë', 'Dun Moor', '7', 'Fire'];
const SIZES = [1, 2, 3, 5, 7, 9, 12, 15, 30];
const idsOf = (things) => things.map(({ id }) => id);

/**
 * `invent` takes a verb and a scene: a `world`, the creature that it is all about (`self`), the `creatures` that may be
 * named, and for a table's commands its `save` and its `log`. `edges` is how often a number is at an end of its range.
 */
export function inventor(random, edges = 0) {
  const pick = (list) => list[Math.floor(random() * list.length)];

  /** What a field with each tag could be. */
  const CHOICES = {
    creature: ({ creatures }) => idsOf(creatures),
    benched: ({ world }) => Object.keys(world.bench),
    prompt: ({ prompt }) => [prompt?.id],
    plan: ({ world }) => idsOf(world.plans),
    hold: ({ world }) => idsOf(world.limbo.holds),
    island: ({ self }) => [self.leg.frame ?? undefined, undefined, undefined],
    landmark: ({ world }) => idsOf(world.limbo.landmarks),
    door: ({ world }) => world.limbo.landmarks.flatMap(({ doors }) => idsOf(doors)),
    note: ({ world }) => idsOf(world.adventure.notes),
    encounterTable: ({ world }) => idsOf(world.adventure.encounterTables),
    pile: ({ world }) => idsOf(world.adventure.piles),
    thing: ({ world, self }) => ['Rope', 'Key', ...thingsOf(world, self).map(({ name }) => name)],
    adventure: () => [
      {
        title: 'A shrine',
        steps: [
          {
            do: 'place',
            called: 'shrine',
            name: 'Shrine',
            at: { x: 0, y: 0 },
            radius: 5,
            stability: pick(['stable', 'fragile']),
          },
          { do: 'build', place: { the: 'shrine' }, feature: 'wall', at: { x: -3, y: 1 }, to: { x: 3, y: 1 } },
          { do: 'addDoor', place: { the: 'shrine' }, at: { x: 0, y: 1 } },
          { do: 'addThing', thing: 'Key', at: { x: 0, y: -1 } },
        ],
      },
    ],
    pocket: ({ world }) => idsOf(world.limbo.pockets),
    storm: ({ world }) => idsOf(ragingStorms(world)),
    site: ({ world }) => idsOf(world.lorn.sites),
    activeSpell: ({ world }) => idsOf(world.lorn.activeSpells),
    spell: ({ self }) => Object.keys(self.sheet.spells),
    attack: ({ self }) => self.sheet.attacks.map(({ name }) => name),
    item: ({ world, creatures }) => creatures.flatMap((each) => mageOf(world, each).items.map(({ name }) => name)),
    location: () => [RANDOM, ...HUMANOID.map(({ name }) => name)],
    picture: () => [null],
    skill: ({ self }) => ['IQ', 'HT', ...Object.keys(self.sheet.skills)],
    seat: ({ save }) => [...save.seats.keys()],
    checkpoint: ({ save }) => idsOf(save.timeline.checkpoints.slice(-30)),
    roll: ({ log }) => log.slice(-20).flatMap(({ gm }) => gm.rolls.map(({ key }) => key)),
    sheet: ({ self }) => [
      { ...pick(Object.values(TEMPLATES)).sheet, name: pick(NAMES) },
      { ...self.sheet, iq: 8 + pick(SIZES), hp: self.sheet.hp + pick(SIZES) },
    ],
    point({ world, self }) {
      const { x, y } = positionOf(world, self);
      const yards = pick([1, 6, 12, 12, 40]);
      return [{ x: x + (random() - 0.5) * yards, y: y + (random() - 0.5) * yards }];
    },
    command(scene) {
      const verb = pick([...GAME_COMMANDS.keys()].filter((each) => GAME_COMMANDS.get(each).plan !== false));
      return [{ ...invent(verb, scene), ...(GAME_COMMANDS.get(verb).by === 'creature' && { as: scene.self.id }) }];
    },
  };

  function numberFor({ type, tag, minimum, maximum }, { world }) {
    if (random() < edges) return pick([minimum, maximum]);
    // A duration with no end in sight is a time on the clock.
    if (tag === 'duration' && maximum > 1e9) return secondOf(world.tick) + pick(SIZES);
    const size = pick(SIZES) + (type === 'number' && random() < 0.3 ? random() : 0);
    if (maximum - minimum < 30 || (minimum < 0 && maximum <= 360)) {
      const anywhere = minimum + random() * (maximum - minimum);
      return type === 'number' ? anywhere : Math.round(anywhere);
    }
    return Math.min(maximum, size < minimum ? minimum + size : size);
  }

  function objectFor({ properties, required = [] }, scene) {
    const chance = Math.min(0.5, 3 / Object.keys(properties).length);
    return Object.fromEntries(
      Object.entries(properties).flatMap(([key, field]) => {
        if (key === 'as') return [];
        if (required.includes(key)) return [[key, valueFor(field, scene) ?? (field.anyOf ? null : NOBODY)]];
        const value = random() < chance ? valueFor(field, scene) : undefined;
        return value === undefined ? [] : [[key, value]];
      }),
    );
  }

  function valueFor(field, scene) {
    const { tag, type } = field;
    if (tag && tag !== 'duration') return pick(CHOICES[tag](scene));
    if ('const' in field) return field.const;
    if (field.enum ?? field.examples) return pick(field.enum ?? field.examples);
    if (field.anyOf ?? field.oneOf) return valueFor(pick(field.anyOf ?? field.oneOf), scene);
    if (Array.isArray(type)) return valueFor({ ...field, type: pick(type) }, scene);
    if (type === 'null') return null;
    if (type === 'boolean') return random() < 0.5;
    if (type === 'string') return pick(NAMES);
    if (type === 'number' || type === 'integer') return numberFor(field, scene);
    if (type === 'object') return objectFor(field, scene);
    if (field.prefixItems) return field.prefixItems.map((each) => valueFor(each, scene));
    if (type === 'array')
      return Array.from({ length: pick([1, 1, 2, 3]) }, () => valueFor(field.items, scene) ?? NOBODY);
    throw new Error(`No value can be made up for ${JSON.stringify(field)}.`);
  }

  function invent(verb, scene) {
    const prompt = pick(scene.world.prompts.filter(({ who }) => who === scene.self.id));
    const command = { do: verb, ...objectFor(SCHEMAS.get(verb), { ...scene, prompt }) };
    // What may be answered is for the prompt to say, not the schema.
    if (verb !== 'answer' || !prompt) return command;
    const picked = prompt.pick && idsOf(prompt.pick.from).slice(-prompt.pick.count);
    return { do: verb, prompt: prompt.id, option: pick([...prompt.options, '4', '11']), picked };
  }

  return { pick, invent };
}
