import { builder } from './builder.ts';
import { castaway } from './castaway.ts';
import { crewOf } from './crew/index.ts';
import { hunter } from './hunter.ts';
import { keeper } from './keeper.ts';
import { monkey } from './monkey.ts';
import type { PolicyName } from './names.ts';
import type { Bot } from './policy.ts';
import { priest } from './priest.ts';
import { prowler } from './prowler.ts';
import { raider } from './raider.ts';
import { traveller } from './traveller.ts';

const MACE = { name: 'Mace', level: 12, damage: '1d+3 crushing', iron: true };

export const BOTS: Record<PolicyName, Bot> = {
  traveller: { policy: traveller, sheet: { name: 'Traveller', iq: 12 } },
  builder: { policy: builder, sheet: { name: 'Builder', iq: 14 } },
  raider: { policy: raider, sheet: { name: 'Raider', will: 12, traits: { Anarch: 1 } } },
  priest: { policy: priest, sheet: { name: 'Priest', iq: 11, traits: { 'Turn Undead': 4 }, attacks: [MACE] } },
  monkey: {
    policy: monkey,
    sheet: {
      name: 'Monkey',
      iq: 12,
      traits: { Luck: 1, Magery: 1, Literacy: 1, 'Turn Undead': 1 },
      skills: { 'Acarian Runes': 12 },
      spells: { Ward: 12, Kindle: 12, 'Fire Dart': 12, Daze: 12 },
      attacks: [MACE],
    },
  },
  prowler: { policy: prowler, sheet: { name: 'Prowler', will: 11, traits: { Anarch: 1 } } },
  crew: { policy: crewOf(), sheet: { name: 'Crew', iq: 11, attacks: [MACE] } },
  hunter: {
    policy: hunter,
    wakesWithinYd: 130,
    sheet: { name: 'Hunter', will: 12, traits: { Anarch: 1 }, attacks: [MACE] },
  },
  castaway: { policy: castaway, wakesWithinYd: 130, sheet: { name: 'Castaway' } },
  keeper: { policy: keeper, sheet: { name: 'Keeper', will: 14, traits: { Anarch: 1 } } },
};
