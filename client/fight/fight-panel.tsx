import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import type { GameCommand } from '../../shared/game/game.ts';
import { REACH_SLACK_YD } from '../../shared/gurps/combat/approach.ts';
import { POSTURES } from '../../shared/gurps/combat/maneuvers.ts';
import { attacksOf, parryOf } from '../../shared/gurps/sheet/weapons.ts';
import type { Reply } from '../../shared/protocol/messages.ts';
import { positionIn, viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { isPriest } from '../../shared/rules/turning/contest.ts';
import { toward } from '../../shared/space/vector.ts';
import { walkToward } from '../map/tools/walk.ts';
import { FightOrders } from '../player/standing-orders.tsx';
import { usePreviews } from '../session/previews.ts';
import type { Session, SelfProps } from '../session/session.ts';
import { Stats } from '../sheet/stats.tsx';
import { AsyncButton } from '../ui/buttons.tsx';
import { ForecastButton, ForecastNotes, refusalOf } from '../ui/forecast.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { yards } from '../ui/words.ts';
import { Priest } from './priest.tsx';
import { chosenTarget, targetsIn, type Target } from './targets.ts';
import { TurnOrder } from './turns.tsx';

/** A view gives positions to a thousandth of a yard. */
const JUST_WITHIN_YD = 0.002;

function TargetChoice({
  session,
  targets,
  target,
}: {
  session: Session;
  targets: Target[];
  target: Target | undefined;
}): JSX.Element {
  return (
    <select
      class="grow"
      aria-label="Target"
      value={target?.id ?? ''}
      onChange={({ currentTarget }) => (session.choices.target.value = currentTarget.value || null)}
    >
      {!target && <option value="">No target</option>}
      {targets.map(({ id, name, awayYd }) => (
        <option key={id} value={id}>
          {name}, {yards(awayYd)}
        </option>
      ))}
    </select>
  );
}

/** For an attack that was rolled elsewhere. */
function InjureTarget({ session, target }: { session: Session; target: Target }): JSX.Element {
  const injure = (fields: FormValues): Promise<Reply> =>
    session.send({ do: 'injure', who: target.id, amount: fields.number('amount') ?? 1 });
  return (
    <Form class="row" onSubmit={injure}>
      <input
        name="amount"
        type="number"
        aria-label="Injury to the target"
        required
        min={1}
        max={LIMITS.points}
        defaultValue={1}
      />
      <button type="submit" class="grow">
        Injure {target.name}
      </button>
    </Form>
  );
}

function Attacks({ session, screen, self }: SelfProps): JSX.Element {
  const targets = targetsIn(viewAtTick(screen, session.connection.tick.value));
  const target = chosenTarget(session, targets);
  const weapons = attacksOf(self.sheet);
  const picked = session.choices.remembered(`${self.id}/weapon`, '');
  const weapon = weapons.find(({ name }) => name === picked.value) ?? weapons[0];
  const aim = { as: self.id, target: target?.id ?? self.id };
  const commands = {
    Attack: { do: 'attack', ...aim, with: weapon?.name },
    'All-Out': { do: 'attack', ...aim, with: weapon?.name, style: 'all-out' },
    'Wild Swing': { do: 'attack', ...aim, with: weapon?.name, style: 'wild' },
    Grapple: { do: 'grapple', ...aim },
    Slam: { do: 'slam', ...aim },
  } as const;
  const previews = usePreviews<string>(session, commands);
  const reachYd = Math.max(1, weapon?.reach ?? 1) + REACH_SLACK_YD;
  // In turns every yard counts against the attack, which takes its own step.
  const closing =
    target &&
    weapon?.range === null &&
    target.awayYd > reachYd &&
    (!screen.turns || refusalOf(session, previews.Attack) !== undefined);

  async function closeIn(): Promise<void> {
    const viewAt = viewAtTick(screen, session.connection.tick.value);
    const from = positionIn(viewAt, self.id);
    const to = positionIn(viewAt, target?.id);
    const gapYd = reachYd - (screen.turns ? JUST_WITHIN_YD : REACH_SLACK_YD / 2);
    if (from && to) await walkToward(session, viewAt, self, toward(to, from, gapYd));
  }

  return (
    <>
      <div class="row">
        <TargetChoice session={session} targets={targets} target={target} />
        <select
          class="grow"
          aria-label="Attack with"
          value={weapon?.name}
          onChange={({ currentTarget }) => (picked.value = currentTarget.value)}
        >
          {weapons.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
      <div class="row buttons stretch">
        {Object.entries(commands).map(([label, command]) => (
          <ForecastButton
            key={label}
            session={session}
            command={command}
            preview={previews[label]}
            label={label}
            primary={label === 'Attack'}
          />
        ))}
      </div>
      <div class="row">
        <div class="grow">
          {target ? (
            <ForecastNotes session={session} preview={previews.Attack} />
          ) : (
            <p class="faint notes">No foe is in sight.</p>
          )}
        </div>
        {closing && <AsyncButton run={closeIn}>Close in</AsyncButton>}
      </div>
      {screen.gm && target && <InjureTarget session={session} target={target} />}
    </>
  );
}

const POSTURE_LABELS = { standing: 'Stand', kneeling: 'Kneel', prone: 'Lie' };

function Maneuvers({ session, screen, self }: SelfProps): JSX.Element {
  const as = self.id;
  const posture = POSTURES.find((each) => self.conditions.some((condition) => condition === each)) ?? 'standing';
  const maneuvers: { label: string; detail?: string; command: GameCommand }[] = [
    ...(screen.fight?.grappled ? [{ label: 'Break free', command: { do: 'breakFree', as } as const }] : []),
    ...(screen.fight?.grappling ? [{ label: 'Let go', command: { do: 'letGo', as } as const }] : []),
    ...Object.entries(screen.creatures)
      .filter(([, { notes }]) => notes.includes('iron'))
      .slice(0, 3)
      .map(([target, { name }]) => ({
        label: 'Pull the iron',
        detail: `from ${name}`,
        command: { do: 'pullIron', as, target } as const,
      })),
    { label: 'Defend', detail: 'all-out, twice', command: { do: 'doubleDefense', as } },
    ...(screen.plane.rulings.lorn
      ? [{ label: 'Defend', detail: 'all-out, +2', command: { do: 'increasedDefense', as } as const }]
      : []),
    { label: 'Concentrate', command: { do: 'concentrate', as } },
    ...POSTURES.filter((to) => to !== posture && !(posture === 'prone' && to === 'standing')).map((to) => ({
      label: POSTURE_LABELS[to],
      command: { do: 'posture', as, to } as const,
    })),
  ];
  const keyOf = ({ label, detail = '' }: (typeof maneuvers)[number]): string => label + detail;
  const previews = usePreviews(
    session,
    Object.fromEntries(maneuvers.map((maneuver) => [keyOf(maneuver), maneuver.command])),
  );
  return (
    <div class="row buttons stretch wrap">
      {maneuvers.map((maneuver) => (
        <ForecastButton key={keyOf(maneuver)} session={session} {...maneuver} preview={previews[keyOf(maneuver)]} />
      ))}
    </div>
  );
}

export function FightPanel(props: SelfProps): JSX.Element {
  const { screen, self } = props;
  const scores = {
    Dodge: self.dodge,
    Parry: parryOf(self.sheet),
    Block: self.sheet.block,
    DR: self.dr,
    Speed: self.sheet.speed,
  };
  return (
    <>
      <Attacks key={self.id} {...props} />
      {screen.plane.rulings.turning && isPriest(self) && <Priest {...props} />}
      <Maneuvers {...props} />
      <Stats values={scores} />
      <FightOrders {...props} />
      {screen.gm && screen.turns && <TurnOrder {...props} turns={screen.turns} />}
    </>
  );
}
