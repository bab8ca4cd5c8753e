// Each thing that the holder could do about the way and the wind, with what it would gain.
import icon from '~icons/lucide/compass';
import type { JSX } from 'preact';
import { SITE_YD } from '../../shared/bots/crew/helm.ts';
import type { Situation } from '../../shared/bots/crew/situation.ts';
import { inSentence } from '../../shared/core/words.ts';
import { headwayOf } from '../../shared/protocol/sailing.ts';
import { covers } from '../../shared/space/disc.ts';
import { distance, ORIGIN } from '../../shared/space/vector.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { useSession } from '../session/context.ts';
import { usePreviews } from '../session/previews.ts';
import type { Dialog } from '../session/session.ts';
import { Button } from '../ui/buttons.tsx';
import { bearing, nameIfSeen, percent, substanceName } from '../ui/words.ts';
import { chanceOfBetter, detourSeconds, headwayIn, margin, minutes, pace, situationIn } from './standing.ts';

const MOST_DETOURS = 3;

/** Its commands are sent in turn, for as long as each is accepted. */
function Option({ title, gain, commands }: { title: string; gain: string; commands: AnyCommand[] }): JSX.Element {
  const { self, send, closeDialog } = useSession();
  async function choose(): Promise<void> {
    closeDialog();
    for (const command of commands) if (!(await send(command)).ok) return;
  }
  return (
    <Button class="listed" disabled={!self.hold} run={choose}>
      <span class="grow">
        <strong>{title}</strong>
        <small>{gain}</small>
      </span>
    </Button>
  );
}

/** The places that are not behind, nearest first, each with the seconds that calling there would add. */
function detoursOf(situation: Situation) {
  const { view, at, course } = situation;
  return Object.entries(view.landmarks)
    .filter(
      ([id, { disc, hidden }]) =>
        !hidden && id !== view.story.race?.goal && disc.radiusYd >= SITE_YD && !covers(disc, at),
    )
    .map(([id, { name, disc }]) => ({
      id,
      name,
      disc,
      seconds: detourSeconds(situation, disc),
    }))
    .filter(({ disc }) => distance(disc, course.goal) < course.awayYd + 30)
    .toSorted((a, b) => distance(at, a.disc) - distance(at, b.disc))
    .slice(0, MOST_DETOURS);
}

function Course(): JSX.Element {
  const session = useSession();
  const [tack] = usePreviews({ do: 'tack' });
  const situation = situationIn(session.viewAt);
  const landmark = session.view.story.race?.goal;
  if (!situation || !landmark) return <p>The race is over.</p>;
  const { view, self, at, course, deck } = situation;
  const wind = course.wind ?? ORIGIN;
  const headway = headwayOf(wind, at, course.goal);
  const better = `${percent(chanceOfBetter(headwayIn(situation)))} of winds are better`;
  const beneath = view.sailing?.beneath ? `raw ${substanceName(view.sailing.beneath)}` : 'raw Limbo';
  const sail = { do: 'travel', landmark } as const;
  return (
    <>
      <p class="faint">
        {self.hold
          ? 'You walk 1 yd/s, and the wind adds or takes up to 1. It turns by itself every few minutes.'
          : deck
            ? `Only ${nameIfSeen(session.view, deck.holder)} can steer, as the one who holds this ground.`
            : 'Nobody holds ground here, so there is nothing to steer.'}
      </p>
      <Option
        title={`Sail for ${inSentence(view.landmarks[landmark]?.name ?? '')}`}
        gain={`${pace(headway)} · ${margin(course.awayYd, headway, course.secondsLeft).text}`}
        commands={[sail]}
      />
      {self.mooring === 'moored' ? (
        <Option title="Cast off" gain={`A new wind, at no risk · ${better}`} commands={[{ do: 'moor', fast: false }]} />
      ) : (
        <Option
          title="Catch a new wind"
          gain={`${better}. You are in ${beneath} until ${tack?.forecast ? `you claim, which works ${percent(tack.forecast.odds ?? 0)} of the time` : 'the ground is claimed again'}`}
          commands={[{ do: 'tack' }]}
        />
      )}
      {self.mooring === 'in reach' && (
        <Option title="Moor" gain="Out of the wind, at 1.0 yd/s. Cast off for a new one" commands={[{ do: 'moor' }]} />
      )}
      <Option
        title="Let go and run"
        gain={`${minutes(course.awayYd / self.move)} at best, through the chaos, starting in ${beneath}`}
        commands={[{ do: 'release' }, sail]}
      />
      {detoursOf(situation).map(({ id, name, disc, seconds }) => (
        <Option
          key={id}
          title={name ?? 'A place'}
          gain={`${bearing(at, disc)} · ${pace(headwayOf(wind, at, disc))} · adds about ${minutes(seconds)}`}
          commands={[{ do: 'travel', landmark: id }]}
        />
      ))}
      {view.story.race?.code && (
        <p class="faint">
          A wreck is worth about 200 points, and a castaway 250. A tomb is worth 400, but four of the dead guard it. The
          well heals.
        </p>
      )}
    </>
  );
}

export const COURSE_DIALOG: Dialog = { title: 'Course', icon, aboutPlayed: true, Content: Course };
