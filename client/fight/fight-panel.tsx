import type { JSX } from 'preact';
import type { GameCommand } from '../../shared/game/game.ts';
import { REACH_SLACK_YD, reachOf } from '../../shared/gurps/combat/approach.ts';
import { POSTURES } from '../../shared/gurps/combat/maneuvers.ts';
import { parryOf } from '../../shared/gurps/sheet/weapons.ts';
import { positionIn } from '../../shared/protocol/view-at-tick.ts';
import { isPriest } from '../../shared/rules/turning/state.ts';
import { toward } from '../../shared/space/vector.ts';
import { DealDamage } from '../gm/lazy.ts';
import { walkToward } from '../map/walk.ts';
import { useSession } from '../session/context.ts';
import { usePreviews } from '../session/previews.ts';
import { DialogButton } from '../ui/buttons.tsx';
import { Button, ForecastButton, ForecastNotes, Pairs, refusalOf } from '../ui/controls.ts';
import { ATTACK_DIALOG, NEXT_ROLL_DIALOG } from './dialogs.ts';
import { FightOrders } from './fight-orders.tsx';
import { Priest } from './priest.tsx';
import { TargetAndWeapon } from './target-and-weapon.tsx';
import { aimOf, reloadInHand, weaponInHand } from './targets.ts';
import { TurnOrder } from './turns.tsx';

/** A view gives positions to a thousandth of a yard. */
const JUST_WITHIN_YD = 0.002;

interface Maneuver {
  label: string;
  detail?: string;
  command: GameCommand;
}

function Attacks(): JSX.Element {
  const session = useSession();
  const { viewAt, view, self } = session;
  const { target } = aimOf(session.choices, viewAt);
  const weapon = weaponInHand(session);
  const reload = reloadInHand(session);
  const aim = { target: target?.id ?? self.id };
  const armed = { ...aim, with: weapon?.name };
  const attacks: Maneuver[] = [{ label: 'Attack', command: { do: 'attack', ...armed } }];
  if (weapon?.range === null)
    attacks.push(
      { label: 'Feint', command: { do: 'feint', ...armed } },
      { label: 'Evaluate', command: { do: 'evaluate', ...aim } },
    );
  else attacks.push({ label: 'Aim', command: { do: 'aim', ...armed } });
  if (reload)
    attacks.push({ label: 'Ready', detail: `${reload.readies} more`, command: { do: 'ready', with: weapon?.name } });
  attacks.push(
    { label: 'Grapple', command: { do: 'grapple', ...aim } },
    { label: 'Slam', command: { do: 'slam', ...aim } },
  );
  const previews = usePreviews(...attacks.map(({ command }) => command));
  const [plain, ...others] = attacks.map((each, index) => (
    <ForecastButton key={each.label} detail={previews[index]?.forecast?.notes[0]} {...each} preview={previews[index]} />
  ));
  const reachYd = reachOf({ reach: weapon?.reach ?? null });
  // In turns every yard counts against the attack, which takes its own step.
  const closing =
    target &&
    weapon?.range === null &&
    target.awayYd > reachYd &&
    (!view.turns || refusalOf(view, previews[0]) !== undefined);

  async function closeIn(): Promise<void> {
    const from = positionIn(viewAt, self.id);
    const to = positionIn(viewAt, target?.id);
    const gapYd = reachYd - (view.turns ? JUST_WITHIN_YD : REACH_SLACK_YD / 2);
    if (from && to) await walkToward(session, viewAt, toward(to, from, gapYd));
  }

  return (
    <>
      <div class="row">
        <TargetAndWeapon />
      </div>
      <div class="row buttons stretch wrap">
        {plain}
        <DialogButton class="act" dialog={ATTACK_DIALOG} disabled={!target}>
          Options…
        </DialogButton>
        {others}
      </div>
      <div class="row">
        <div class="grow">
          {target ? <ForecastNotes preview={previews[0]} /> : <p class="faint notes">No foe is in sight.</p>}
        </div>
        {closing && <Button run={closeIn}>Close in</Button>}
      </div>
      {view.gm && target && <DealDamage who={target.id} from={self.id} />}
    </>
  );
}

const POSTURE_LABELS = { standing: 'Stand', kneeling: 'Kneel', prone: 'Lie' };

function Maneuvers(): JSX.Element {
  const { view, self } = useSession();
  const posture = POSTURES.find((each) => self.conditions.some((condition) => condition === each)) ?? 'standing';
  const maneuvers: Maneuver[] = [];
  const offer = (label: string, command: GameCommand, detail?: string): void =>
    void maneuvers.push({ label, command, detail });
  const pierced = Object.entries(view.creatures).filter(([, { statuses }]) => statuses.includes('iron'));
  if (view.fight?.grappled) offer('Break free', { do: 'breakFree' });
  if (view.fight?.grappling) offer('Let go', { do: 'letGo' });
  for (const [target, { name }] of pierced.slice(0, 3))
    offer('Pull the iron', { do: 'pullIron', target }, `from ${name}`);
  offer('Defend', { do: 'doubleDefense' }, 'all-out, twice');
  if (view.plane.rulings.lorn) offer('Defend', { do: 'increasedDefense' }, 'all-out, +2');
  if (view.turns && !view.fight?.waiting) offer('Wait', { do: 'wait' });
  offer('Concentrate', { do: 'concentrate' });
  for (const to of POSTURES)
    if (to !== posture && !(posture === 'prone' && to === 'standing')) offer(POSTURE_LABELS[to], { do: 'posture', to });
  const previews = usePreviews(...maneuvers.map(({ command }) => command));
  return (
    <div class="row buttons stretch wrap">
      {maneuvers.map((maneuver, index) => (
        <ForecastButton key={JSON.stringify(maneuver)} {...maneuver} preview={previews[index]} />
      ))}
      <DialogButton class="act" dialog={NEXT_ROLL_DIALOG}>
        Next roll ±
      </DialogButton>
    </div>
  );
}

export function FightPanel(): JSX.Element {
  const session = useSession();
  const { view, self } = session;
  const weapon = weaponInHand(session);
  const scores = {
    Dodge: self.dodge,
    Parry: parryOf(self.sheet),
    Block: self.sheet.block,
    DR: self.dr,
    Speed: self.sheet.speed,
    Shots: weapon?.reload ? `${reloadInHand(session)?.shots ?? weapon.shots ?? 1}/${weapon.shots ?? 1}` : null,
    Crippled: view.fight?.crippled.join(', ') || null,
  };
  return (
    <>
      <Attacks key={self.id} />
      {view.plane.rulings.turning && isPriest(self) && <Priest />}
      <Maneuvers />
      <Pairs values={scores} />
      <FightOrders />
      {view.gm && view.turns && <TurnOrder turns={view.turns} />}
    </>
  );
}
