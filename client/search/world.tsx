// The creatures, places and rules that a seat knows of, for the search box.
import book from '~icons/lucide/book-open';
import pin from '~icons/lucide/map-pin';
import { RULEBOOK } from '../../shared/game/rulebook/index.ts';
import { positionIn } from '../../shared/protocol/view-at-tick.ts';
import type { Point } from '../../shared/space/vector.ts';
import { placeOn } from '../map/subject.ts';
import { ruleDialog } from '../page/rulings.tsx';
import type { Session } from '../session/session.ts';
import { Face } from '../ui/controls.ts';
import { bearing, stateOf } from '../ui/words.ts';
import type { Result } from './result.ts';

/** How far and which way, from the played creature or else the middle of the map. */
const wayTo = ({ viewAt, view, map }: Session, point: Point): string =>
  bearing(positionIn(viewAt, view.self?.id) ?? map.camera.centre, point);

async function goToCreature(session: Session, id: string, name: string): Promise<void> {
  const { view, map, tick, notices } = session;
  const leg = view.creatures[id]?.leg;
  if (!leg) return notices.add(`${name} is no longer in sight.`);
  session.lowerPanel();
  map.camera.goTo(placeOn(leg, tick));
  if (view.gm) await session.play(id);
  map.camera.following.value = session.view.self?.id === id;
}

export function creatures(session: Session): Result[] {
  const { view, viewAt, send } = session;
  const inPlay = Object.entries(view.creatures)
    .toSorted(([, a], [, b]) => Number(a.native) - Number(b.native) || Number(b.player) - Number(a.player))
    .map(([id, creature]) => {
      const { name, side, secrets } = creature;
      const at = id !== view.self?.id && positionIn(viewAt, id);
      return {
        kind: 'Creature',
        picture: <Face of={id} />,
        title: name,
        detail: [...(at ? [wayTo(session, at)] : []), ...stateOf(creature)].join(', '),
        aliases: `${side} ${secrets?.group ?? ''}`,
        run: () => goToCreature(session, id, name),
      };
    });
  const benched = Object.entries(view.gm ? view.bench : {}).map(([id, { name }]) => ({
    kind: 'Bench',
    picture: <Face of={id} />,
    title: `Bring back ${name}`,
    run: () => send({ do: 'recall', creature: id }),
  }));
  return [...inPlay, ...benched];
}

/** A hidden place whose ground a player can see has no name, and is not listed. */
export const places = (session: Session): Result[] =>
  Object.values(session.view.landmarks).flatMap(({ name, kind, disc }) =>
    name === null
      ? []
      : {
          kind: 'Place',
          picture: pin,
          title: name,
          detail: wayTo(session, disc),
          aliases: `landmark ${kind}`,
          run() {
            session.lowerPanel();
            session.map.camera.goTo({ frame: null, at: { x: disc.x, y: disc.y } });
          },
        },
  );

export const rules = ({ view, dialog }: Session): Result[] =>
  RULEBOOK.filter((part) => !part.switch || view.plane.rulings[part.switch.key]).flatMap((part) =>
    part.rules.map(({ id, title, source, ruling, settings = [], rows = [] }) => ({
      kind: 'Rule',
      picture: book,
      title,
      detail: `${id} · ${source ?? ruling ?? part.title}`,
      aliases: id,
      body: [source, ruling, ...rows, ...settings.map(({ label }) => label)].join(' '),
      run: () => (dialog.value = ruleDialog(id)),
    })),
  );
