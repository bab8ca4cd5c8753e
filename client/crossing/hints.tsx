// One line at a time, when it applies, until it has been done or read once on this device.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { steers } from '../../shared/bots/crew/advice.ts';
import { jobOf } from '../../shared/bots/crew/hands.ts';
import { temptationOf } from '../../shared/bots/crew/helm.ts';
import { isBestHolder, type Situation } from '../../shared/bots/crew/situation.ts';
import { useSession } from '../session/context.ts';
import { Button } from '../ui/buttons.tsx';
import { Banner } from '../ui/messages.tsx';
import { startAnother } from './ending.tsx';
import { situationIn, wantsWind } from './standing.ts';
import { randomCode } from './terms.ts';

const aboard = (job: string) => (each: Situation) => !each.self.hold && jobOf(each) === job;

const HINTS: Record<string, [applies: (situation: Situation) => unknown, text: string]> = {
  claim: [(each) => !each.deck && isBestHolder(each), 'This air will not last. Claim ground for you all.'],
  sail: [(each) => steers(each) && !each.self.goal, 'The island goes where you walk. Set sail for the portal.'],
  wind: [
    (each) => steers(each) && wantsWind(each),
    'The island drifts, and this way is too slow. New wind tries another.',
  ],
  hunters: [
    ({ self, rivals }) => self.hold && rivals.length > 0,
    'A slaad is coming. Hinder it, or tap it to put a hedge or water in its way.',
  ],
  detour: [
    (each) => steers(each) && each.self.goal?.landmark === each.view.story.race?.goal && temptationOf(each),
    'Something lies off the way. Is it worth the time? Course says more.',
  ],
  fight: [aboard('fight'), 'You keep slaadi off the holder, and fetch what floats by.'],
  turn: [aboard('turn'), 'You turn the dead, and wake whoever falls.'],
  cast: [aboard('cast'), 'You steady the holder’s mind, and burn what comes near.'],
};

/** At the best headway, with a last dash through raw Limbo. */
const isOutOfReach = ({ course }: Situation): boolean => course.awayYd > 2 * course.secondsLeft + 100;

const SLOT = 'limbo/hints/race';

export function RaceHints(): JSX.Element | null {
  const session = useSession();
  const read = useSignal(localStorage.getItem(SLOT)?.split(' ') ?? []);
  const situation = situationIn(session.viewAt);
  const [id, [, text] = []] =
    Object.entries(HINTS).find(([each, [applies]]) => situation && !read.value.includes(each) && applies(situation)) ??
    [];
  function markRead(): void {
    if (id) localStorage.setItem(SLOT, (read.value = [...new Set([...read.value, id])]).join(' '));
  }
  useEffect(() => markRead, [id]);
  const { playAgain } = session.additions;
  const { level } = session.view.story.race ?? {};
  if (situation && isOutOfReach(situation) && session.view.table.game && level && playAgain)
    return (
      <Banner tone="warning one-row" text="No wind will get you there in time now.">
        <Button run={() => startAnother(session, { code: randomCode(), level })}>Start another</Button>
      </Banner>
    );
  return text && !session.tool.value ? (
    <div class="banner hint one-row" role="note">
      <span class="grow">{text}</span>
      <Button run={markRead}>OK</Button>
    </div>
  ) : null;
}
