import { HUMANOID } from '../../shared/gurps/body/locations.ts';

const attribute = (attr_id, value, current) => ({ attr_id, calc: { value, current } });

/** A small character in the shape that GCS saves. */
export const gcsSheet = ({ name = 'Odile Marsh', iq = 16, ...rest } = {}) => ({
  version: 5,
  profile: { name },
  settings: {
    body_type: {
      locations: [
        { id: 'skull', calc: { dr: { all: 4 } } },
        { id: 'torso', calc: { dr: { all: 2, crushing: -1 } } },
      ],
    },
  },
  attributes: [
    ...Object.entries({ st: 9, dx: 11, iq, ht: 12, will: 14, per: 13, basic_speed: 5.75, basic_move: 5 }).map((entry) =>
      attribute(...entry),
    ),
    attribute('hp', 10, 10),
    attribute('fp', 13, 13),
  ],
  traits: [{ name: 'Magery', can_level: true }],
  skills: [{ name: 'Survival', specialization: 'Limbo', calc: { level: 12 } }],
  calc: { dodge: [8, 7, 6, 5, 4] },
  ...rest,
});

/** A body as GCS saves it, from rows of an id, a name, a penalty, a range of rolls and DR. */
export const gcsBody = (rows, roll = '3d') => ({
  settings: {
    body_type: {
      roll,
      locations: rows.map(([id, table_name, hit_penalty, roll_range, dr]) => ({
        id,
        table_name,
        hit_penalty,
        calc: { roll_range, dr },
      })),
    },
  },
});

export const humanParts = (armour = {}) =>
  HUMANOID.map(({ id, name, penalty, rolls }) => [
    id,
    name === 'eye' ? 'Eyes' : name,
    penalty,
    rolls ? [...new Set(rolls)].join('-') : '-',
    armour[name] ?? { all: 0 },
  ]);
