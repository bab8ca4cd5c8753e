import autoIcon from '~icons/lucide/bot';
import endIcon from '~icons/lucide/hourglass';
import closeIcon from '~icons/lucide/x';
import optionsIcon from '~icons/lucide/crosshair';
import type { JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import { capital } from '../../shared/core/words.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { lootDialog, withinReach } from '../adventure/offers.tsx';
import { isRacing, RaceActions } from '../crossing/lazy.ts';
import { ATTACK_DIALOG } from '../fight/dialogs.ts';
import { aimOf, reloadInHand, weaponInHand } from '../fight/targets.ts';
import { useSession } from '../session/context.ts';
import { usePreviews } from '../session/previews.ts';
import { DialogButton } from '../ui/buttons.tsx';
import { Button, describeOdds, Face, refusalOf, Send } from '../ui/controls.ts';
import { TwoLines } from '../ui/messages.tsx';
import { holderName, nextRollOf, stateOf } from '../ui/words.ts';
import { AskButton, ClaimButton, Radius, ReleaseButton } from './claim-controls.tsx';
import { likelyAction, placeUnder, type LikelyAction } from './likely-action.ts';

function useLikelyAction(): LikelyAction {
  const session = useSession();
  const { self, choices, viewAt } = session;
  return likelyAction(viewAt, self, { target: aimOf(choices, viewAt).target, weapon: weaponInHand(session) });
}

const isOver = ({ story, gm }: PageView): boolean => Boolean(story.race?.score) && !gm;

function AttackButton(): JSX.Element {
  const session = useSession();
  const { view, self, choices, viewAt } = session;
  const { target } = aimOf(choices, viewAt);
  const weapon = weaponInHand(session)?.name;
  const command = { do: 'attack', target: target?.id ?? self.id, with: weapon } as const;
  const [preview] = usePreviews(command);
  const refusal = refusalOf(view, preview);
  const reload = reloadInHand(session);
  if (reload?.shots === 0) {
    return (
      <Send key="ready" command={{ do: 'ready', with: weapon }} class="two-line primary">
        <TwoLines main="Ready" more={`${weapon}: ${reload.readies} more`} />
      </Send>
    );
  }
  return (
    <Send command={command} class="two-line primary" disabled={refusal !== undefined}>
      <TwoLines main={`Attack ${target?.name}`} more={refusal ?? `${weapon} ${describeOdds(preview) ?? ''}`} />
    </Send>
  );
}

function MainButton({ likely }: { likely: LikelyAction }): JSX.Element {
  const session = useSession();
  const { view, self } = session;
  const holder = holderName(view, view.holds[self.heldBy ?? '']);
  const main = (command: AnyCommand, words: string, more: string, disabled = false): JSX.Element => (
    <Send key={likely} command={command} class="two-line primary" disabled={disabled}>
      <TwoLines main={words} more={more} />
    </Send>
  );
  const idle = (words: string, more: string): JSX.Element => (
    <p class="two-line idle">
      <TwoLines main={words} more={more} />
    </p>
  );
  const { asked, refused } = self.claim;
  const own = view.creatures[self.id];
  const isGone =
    !view.gm && !isRacing(view) && own?.conditions.includes('dead') && self.next.every(({ tone }) => tone !== 'good');
  const near = { pile: '', from: '', door: '', ...withinReach(session.viewAt) };
  const buttons: Record<LikelyAction, () => JSX.Element> = {
    helpless: () =>
      idle(
        capital(own ? stateOf(own).join(', ') : ''),
        isGone ? 'The menu lets you leave this character' : 'Cannot act',
      ),
    wait: () => idle('Waiting', 'Your defences will be asked for or rolled'),
    'stop waiting': () => main({ do: 'stopWaiting' }, 'Act next', 'You hold a turn'),
    'end turn': () =>
      main({ do: 'endTurn' }, 'End turn', view.fight?.acted ? 'The maneuver is spent' : 'Or move, or pick a maneuver'),
    attack: () => <AttackButton />,
    claim: () => <ClaimButton primary />,
    ask: () =>
      main(
        { do: 'ask' },
        asked ? 'Asked' : 'Ask to build',
        refused ? `${capital(holder)} has refused you` : `${capital(holder)} holds this ground`,
        asked,
      ),
    build: () => (
      <Button class="two-line primary" run={() => session.openTab('shape')}>
        <TwoLines main="Build" more={self.claim.kind === 'resize' ? 'This ground is yours' : 'On your own ground'} />
      </Button>
    ),
    take: () => (
      <DialogButton class="two-line primary" dialog={lootDialog(near.from ? { from: near.from } : { pile: near.pile })}>
        <TwoLines
          main={near.from ? 'Search' : 'Take'}
          more={(view.creatures[near.from] ?? view.things.piles[near.pile]?.things?.[0])?.name}
        />
      </DialogButton>
    ),
    open: () => main({ do: 'useDoor', door: near.door }, 'Open the door', 'It is within reach'),
    'look around': () =>
      self.claim.kind === 'claim' ? (
        <ClaimButton />
      ) : (
        idle(
          placeUnder(session.viewAt)?.name ?? '',
          self.source === 'stable' ? 'This ground needs no holder' : `${capital(holder)} holds it`,
        )
      ),
    'step through': () =>
      main({ do: 'enter' }, 'Step through', view.landmarks[self.portal ?? '']?.name ?? 'The portal'),
  };
  if (isOver(view)) return idle('The race is over', view.story.ending?.text ?? '');
  return buttons[likely]();
}

const hasRadius = (likely: LikelyAction, view: PageView): boolean =>
  !isRacing(view) && !isOver(view) && (likely === 'claim' || likely === 'build' || likely === 'look around');

/** The ways to claim and to let go that the action bar has no room for now. */
export function OtherClaims(): JSX.Element | null {
  const { self, view } = useSession();
  const likely = useLikelyAction();
  if (likely === 'helpless' || (hasRadius(likely, view) && !view.turns && self.claim.kind !== 'contest')) return null;
  return (
    <div class="row stretch claims" role="group" aria-label="Claiming">
      {(likely !== 'claim' || isRacing(view)) && self.claim.kind !== 'resize' && <ClaimButton />}
      {!hasRadius(likely, view) && <Radius />}
      {self.claim.kind === 'contest' && likely !== 'ask' && <AskButton />}
      {self.hold && !hasRadius(likely, view) && <ReleaseButton />}
    </div>
  );
}

function Points({ name, now, most, note }: { name: string; now: number; most: number; note?: string }): JSX.Element {
  const share = Math.min(1, Math.max(0, now / most));
  return (
    <span class="points" data-kind={name} data-low={share < 1 / 3 || undefined} style={{ '--share': share }}>
      {name} {now}/{most}
      {note}
    </span>
  );
}

/** Who is being played, and the likely next thing. It stays in reach whichever tab is open. */
export function ActionBar(): JSX.Element {
  const { view, self, play } = useSession();
  const { sheet, hold } = self;
  const likely = useLikelyAction();
  const races = isRacing(view) && !view.turns;
  const hasTurn = view.turns?.current === self.id;
  const pain = view.magic?.pain;
  return (
    <section class="actions" aria-label="Actions">
      <div class="who">
        <Face of={self.id} />
        <h2>{sheet.name}</h2>
        {nextRollOf(view) !== 0 && <span class="faint moving">Next roll {signed(nextRollOf(view))}</span>}
        {self.goal && <span class="faint moving">On the move</span>}
        <div>
          <Points name="HP" now={self.hp} most={sheet.hp} note={pain ? `, pain ${pain}` : undefined} />
          {self.fp !== null && sheet.fp !== null && <Points name="FP" now={self.fp} most={sheet.fp} />}
        </div>
        {view.gm && <Button class="quiet" icon={closeIcon} aria-label="Pick nobody" run={() => play(null)} />}
      </div>
      <div class="row stretch">
        {races ? (
          <RaceActions likely={likely} usual={<MainButton likely={likely} />} />
        ) : (
          <MainButton likely={likely} />
        )}
        {likely === 'attack' && !races && (
          <DialogButton class="tile" icon={optionsIcon} dialog={ATTACK_DIALOG}>
            Options
          </DialogButton>
        )}
        {hasRadius(likely, view) && <Radius />}
        {hold && hasRadius(likely, view) && <ReleaseButton />}
        {hasTurn && view.gm && (
          <Send
            command={{ do: 'endTurn', byOrders: true }}
            class="tile"
            icon={autoIcon}
            title="It does what its standing orders say, and its turn ends"
          >
            Auto
          </Send>
        )}
        {hasTurn && likely !== 'end turn' && (
          <Send command={{ do: 'endTurn' }} class="tile" icon={endIcon}>
            End turn
          </Send>
        )}
      </div>
    </section>
  );
}
