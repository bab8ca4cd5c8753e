// The action bar in a race. The holder is offered the helm, and anyone else what a good hand would do now.
import helpIcon from '~icons/lucide/handshake';
import windIcon from '~icons/lucide/wind';
import type { JSX } from 'preact';
import { adviceOf, leaderOf, steers } from '../../shared/bots/crew/advice.ts';
import { temptationOf, WORST_BENEATH } from '../../shared/bots/crew/helm.ts';
import { THREAT_YD, type Situation } from '../../shared/bots/crew/situation.ts';
import type { RuleCommand } from '../../shared/bots/policy.ts';
import { capital } from '../../shared/core/words.ts';
import { covers } from '../../shared/space/disc.ts';
import { distance } from '../../shared/space/vector.ts';
import type { LikelyAction } from '../player/likely-action.ts';
import { useSession } from '../session/context.ts';
import { DialogButton, Send } from '../ui/buttons.tsx';
import { TwoLines } from '../ui/messages.tsx';
import { nameIfSeen, percent, stateOf, substanceName } from '../ui/words.ts';
import { COURSE_DIALOG } from './course.tsx';
import {
  aimOf,
  chanceOfBetter,
  detourSeconds,
  headwayIn,
  isWalking,
  minutes,
  pace,
  sensesOf,
  situationIn,
  wantsWind,
} from './standing.ts';

type Words = [main: string, more: string];

function describe(command: RuleCommand, { view, self, friends }: Situation): Words {
  const nameOf = (id: string | null | undefined): string => nameIfSeen(view, id);
  // oxlint-disable-next-line typescript/switch-exhaustiveness-check -- the crew's advice has no other commands
  switch (command.do) {
    case 'claim':
      return command.against
        ? ['Take it back', `Contest, for ${command.fp} FP`]
        : self.hold
          ? ['Spread out', 'Hold all that you can']
          : ['Claim', `Ground for all · ${percent(self.claim.odds ?? 0)}`];
    case 'release':
      return ['Let go', 'A better holder has the ground'];
    case 'shape':
      return ['Clear the air', 'It spreads from you'];
    case 'orders':
      return command.foe
        ? [`Fight ${nameOf(command.foe)}`, 'Close in, and keep at it']
        : [`Follow ${nameOf(command.follow)}`, self.hold ? 'Get back aboard' : 'Stay on the island'];
    case 'help':
      return [`Help ${nameOf(command.target)}`, '+1 in the contest, on an IQ roll'];
    case 'turn':
      return ['Turn undead', 'Drive them off'];
    case 'cast':
      return [command.spell, `On ${nameOf(command.target)}`];
    case 'tend':
      return [`Tend ${nameOf(command.target)}`, 'Ten seconds wake them'];
    case 'carry':
      return [`Carry ${nameOf(command.target)}`, 'At half Move'];
    case 'putDown':
      return ['Put down', 'And have your hands free'];
    case 'use':
      return [`Use ${command.thing}`, command.target ? `On ${nameOf(command.target)}, who is hurt` : 'It heals'];
    case 'take':
      return ['Take it all', 'It is within reach'];
    default: {
      const friend = command.do === 'move' && friends.find(({ at }) => at === command.to);
      return friend ? [`Run to ${friend.name}`, 'Who needs you'] : ['Fetch it', 'Something lies within the island'];
    }
  }
}

const button = (command: RuleCommand, [main, more]: Words): JSX.Element => (
  <Send key={main} command={command} class="two-line primary">
    <TwoLines main={main} more={more} />
  </Send>
);

const idle = (...[main, more]: Words): JSX.Element => (
  <p class="two-line idle">
    <TwoLines main={main} more={more} />
  </p>
);

/** A place that is this far beyond the shore is walked to, with no more thought for the wind. */
const NEAR_YD = 10;

function helmButton(situation: Situation): JSX.Element {
  const { view, self, at, foes, rivals } = situation;
  const headway = headwayIn(situation);
  const aim = aimOf(situation);
  const to = aim.name;
  if (!self.goal?.landmark) return button({ do: 'travel', landmark: view.story.race?.goal ?? '' }, ['Set sail', to]);
  const isNear = distance(at, aim.at) < (self.hold?.radiusYd ?? 0) + NEAR_YD;
  if (self.mooring === 'in reach' && (isNear ? headway < 1 : wantsWind(situation)))
    return button({ do: 'moor' }, ['Moor', isNear ? 'And walk the rest' : 'And cast off for a new wind']);
  if (self.mooring === 'moored' && !situation.isAshore && !isNear)
    return button({ do: 'moor', fast: false }, ['Cast off', 'The island has come to rest']);
  const foe = foes.find(
    (each) =>
      each.awayYd < Math.min(THREAT_YD / 2, self.hold?.radiusYd ?? 0) &&
      !rivals.some(({ disc, rank }) => rank < (situation.deck?.rank ?? 0) && covers(disc, each.at)),
  );
  if (foe && !situation.isAshore)
    return button({ do: 'trick', target: foe.id, effect: 'hinder' }, ['Hinder', `-1 to ${foe.name}`]);
  if (!wantsWind(situation) || self.mooring === 'moored') {
    const site = self.goal.landmark === view.story.race?.goal && temptationOf(situation);
    return site ? (
      <Send key={site.id} command={{ do: 'travel', landmark: site.id }} class="two-line detour">
        <TwoLines main={`Detour? +${minutes(detourSeconds(situation, site.disc))}`} more={site.name} />
      </Send>
    ) : (
      idle(`Sailing, ${pace(headway)}`, to)
    );
  }
  const beneath = substanceName(view.sailing?.beneath ?? 'soup');
  if (WORST_BENEATH.has(beneath)) return idle('Hold on', `A poor wind, but ${beneath} beneath`);
  return button({ do: 'tack' }, ['New wind', `${percent(chanceOfBetter(headway))} are better · ${beneath} beneath`]);
}

function handButton(situation: Situation): JSX.Element {
  const { view, self, deck, tick } = situation;
  const returnsIn = view.sailing?.returnsIn ?? null;
  if (returnsIn !== null) return idle('Left behind', `You are brought back in ${returnsIn}\u00A0s`);
  if (self.hold) return idle('Overboard', `Making for ${nameIfSeen(view, leaderOf(situation))}`);
  if (view.creatures[self.id]?.statuses.includes('tending')) return idle('Tending', 'Keep still');
  if (self.orders.foe) return idle('Fighting', nameIfSeen(view, self.orders.foe));
  return deck
    ? idle(
        'Keeping watch',
        `${nameIfSeen(view, deck.holder)} ${isWalking(view, deck.holder, tick) ? 'steers' : 'waits for all to be aboard'}`,
      )
    : idle('No ground', 'The best holder is to claim');
}

/** These matter more than whatever else there is to do. */
const PRESSING = new Set<LikelyAction>(['attack', 'take', 'open']);

/** `usual` is the main button that it would have outside a race. */
export function RaceActions({ likely, usual }: { likely: LikelyAction; usual: JSX.Element }): JSX.Element {
  const session = useSession();
  const situation = situationIn(session.viewAt);
  if (!situation) return usual;
  const { self, deck, view } = situation;
  const returnsIn = view.sailing?.returnsIn ?? null;
  const own = view.creatures[self.id];
  if (likely === 'helpless')
    return own && returnsIn !== null
      ? idle(capital(stateOf(own).join(', ')), `You return whole in ${returnsIn}\u00A0s`)
      : usual;
  const duty = adviceOf(situation, sensesOf(session.viewAt));
  const isArmed = self.sheet.attacks.length > 0;
  const isUsual =
    (PRESSING.has(likely) && (likely !== 'attack' || isArmed)) ||
    (likely === 'claim' && self.source === 'raw' && !deck);
  const main = duty
    ? button(duty, describe(duty, situation))
    : isUsual
      ? usual
      : (steers(situation) ? helmButton : handButton)(situation);
  return (
    <>
      {main}
      {self.hold && main.key !== 'New wind' && (
        <Send command={{ do: 'tack' }} class="tile" icon={windIcon}>
          New wind
        </Send>
      )}
      {!self.hold && deck?.holder && duty?.do !== 'help' && session.view.plane.rulings.duels && (
        <Send command={{ do: 'help', target: deck.holder }} class="tile" icon={helpIcon} disabled={self.isHelping}>
          {self.isHelping ? 'Helping' : 'Help'}
        </Send>
      )}
      <DialogButton class="tile" icon={COURSE_DIALOG.icon} dialog={COURSE_DIALOG}>
        Course
      </DialogButton>
    </>
  );
}
