// A bot that keeps away from everyone: limbo bots LINK --policy ./examples/hermit.ts
import { bearingsEvery, claimPolitely, type Bot } from 'limbo/bots';

export default {
  sheet: { name: 'Hermit', iq: 13 },
  policy(senses) {
    const bearings = bearingsEvery(2, senses);
    if (!bearings) return null;
    const { self, at, others } = bearings;
    if (!self.hold) return claimPolitely(bearings, 4);
    const [nearest] = others;
    if (!nearest || nearest.awayYd > 20) return null;
    return { do: 'move', to: { x: 2 * at.x - nearest.at.x, y: 2 * at.y - nearest.at.y } };
  },
} satisfies Bot;
