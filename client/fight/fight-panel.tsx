import type { JSX } from 'preact';
import type { GameCommand } from '../../shared/game/game.ts';
import { REACH_SLACK_YD } from '../../shared/gurps/combat/approach.ts';
import { POSTURES } from '../../shared/gurps/combat/maneuvers.ts';
import { attacksOf, parryOf } from '../../shared/gurps/sheet/weapons.ts';
import { positionIn } from '../../shared/protocol/view-at-tick.ts';
import { isPriest } from '../../shared/rules/turning/contest.ts';
import { toward } from '../../shared/space/vector.ts';
import { InjureTarget } from '../gm/lazy.ts';
import { walkToward } from '../map/walk.ts';
import { FightOrders } from '../player/standing-orders.tsx';
import { useSession } from '../session/context.ts';
import { usePreviews } from '../session/previews.ts';
import { bind, Button, ForecastButton, ForecastNotes, optionsOf, Pairs, refusalOf, Select } from '../ui/controls.ts';
import { Priest } from './priest.tsx';
import { aimOf, chosenWeapon, targetOptions, weaponInHand } from './targets.ts';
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
  const { targets, target } = aimOf(session.choices, viewAt);
  const weapons = attacksOf(self.sheet);
  const weapon = weaponInHand(session);
  const aim = { target: target?.id ?? self.id };
  const attack = { do: 'attack', ...aim, with: weapon?.name } as const;
  const attacks: Maneuver[] = [
    { label: 'Attack', command: attack },
    { label: 'All-Out', command: { ...attack, style: 'all-out' } },
    { label: 'Wild Swing', command: { ...attack, style: 'wild' } },
    { label: 'Grapple', command: { do: 'grapple', ...aim } },
    { label: 'Slam', command: { do: 'slam', ...aim } },
  ];
  const previews = usePreviews(...attacks.map(({ command }) => command));
  const reachYd = Math.max(1, weapon?.reach ?? 1) + REACH_SLACK_YD;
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
        <Select
          class="grow"
          label="Target"
          none={!target && 'No target'}
          options={targetOptions(targets)}
          {...bind(session.choices.target)}
          value={target?.id ?? null}
        />
        <Select
          class="grow"
          label="Attack with"
          options={optionsOf(weapons.map(({ name }) => name))}
          {...bind(chosenWeapon(session))}
          value={weapon?.name ?? ''}
        />
      </div>
      <div class="row buttons stretch wrap">
        {attacks.map((each, index) => (
          <ForecastButton key={each.label} {...each} preview={previews[index]} />
        ))}
      </div>
      <div class="row">
        <div class="grow">
          {target ? <ForecastNotes preview={previews[0]} /> : <p class="faint notes">No foe is in sight.</p>}
        </div>
        {closing && <Button run={closeIn}>Close in</Button>}
      </div>
      {view.gm && target && <InjureTarget target={target} />}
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
  offer('Concentrate', { do: 'concentrate' });
  for (const to of POSTURES)
    if (to !== posture && !(posture === 'prone' && to === 'standing')) offer(POSTURE_LABELS[to], { do: 'posture', to });
  const previews = usePreviews(...maneuvers.map(({ command }) => command));
  return (
    <div class="row buttons stretch wrap">
      {maneuvers.map((maneuver, index) => (
        <ForecastButton key={JSON.stringify(maneuver)} {...maneuver} preview={previews[index]} />
      ))}
    </div>
  );
}

export function FightPanel(): JSX.Element {
  const { view, self } = useSession();
  const scores = {
    Dodge: self.dodge,
    Parry: parryOf(self.sheet),
    Block: self.sheet.block,
    DR: self.dr,
    Speed: self.sheet.speed,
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
