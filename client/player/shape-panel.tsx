import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { TICKS_PER_SECOND } from '../../shared/core/time.ts';
import { capital } from '../../shared/core/words.ts';
import type { Fill } from '../../shared/rules/limbo/state.ts';
import { GROUNDS, SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { FEATURE_NAMES, FEATURES, TIER_SCORES, type FeatureName } from '../../shared/rules/limbo/terrain/features.ts';
import { iconOf } from '../map/art/features.ts';
import { shapingInHand, startShaping } from '../map/tools/shape.tsx';
import type { Shaping } from '../map/tools/shape-plan.ts';
import { useSession } from '../session/context.ts';
import type { Session } from '../session/session.ts';
import { bindFields, Button, ButtonChoice, SubstanceChoice, Swatch, type Binding } from '../ui/controls.ts';
import { timeUntil } from '../ui/words.ts';
import { USUAL_FILL } from './claiming.ts';
import { OthersOnHold } from './others-on-hold.tsx';
import { TakeBack } from './take-back.tsx';

const MODES = ['Build', 'Fill', 'Brush', 'Line', 'Erase'] as const;
export type Mode = (typeof MODES)[number];

const FILLS: Record<string, Fill> = {
  Land: USUAL_FILL,
  Sky: { ground: 'none', medium: 'air' },
  Lake: { ground: 'water', medium: 'air' },
  Glacier: { ground: 'ice', medium: 'air' },
  Fog: { ground: 'mud', medium: 'smoke' },
  Inferno: { ground: 'magma', medium: 'fire' },
};

const WIDTHS = [1, 2, 4, 8, 16, 40];

/** Each way of painting keeps its own width and paint. */
export const brushOf = ({ choices }: Session, mode: Mode): Signal<Partial<Shaping>> =>
  choices.remembered<Partial<Shaping>>(`brush/${mode}`, {
    mode: mode === 'Line' ? 'line' : 'brush',
    fill: mode === 'Erase' ? {} : { ground: 'water' },
  });

/** Its width and paint are yet to be chosen, so on a phone the sheet stays up. */
export function takeBrush(session: Session, brush: Partial<Shaping>): void {
  startShaping(session, brush);
  session.openTab(brush.place ? 'prepare' : 'shape');
}

function effectsOf(feature: FeatureName): string {
  const { solid, tall, slows, covers, medium, animal } = FEATURES[feature];
  const effects = [
    solid && (tall ? 'blocks walking and sight' : 'blocks walking'),
    (solid ?? covers) && 'gives cover',
    slows && 'halves Move',
    medium === 'water' && 'is water to swim in',
    animal && 'brings living animals',
  ];
  return effects.filter(Boolean).join(', ') || 'does not slow or block';
}

/** With a `place`, they are for the GM to build there. */
export function Features({ place, ruined }: Pick<Shaping, 'place' | 'ruined'>): JSX.Element {
  const session = useSession();
  const chosen = shapingInHand(session)?.feature;
  return (
    <fieldset class="choices features">
      <legend>
        {chosen
          ? `${capital(chosen)}: ${effectsOf(chosen)}`
          : `Pick a feature, then tap ${place ? 'the place' : 'your ground'}`}
      </legend>
      {FEATURE_NAMES.filter((feature) => !place || (ruined ? FEATURES[feature].tall : !FEATURES[feature].animal)).map(
        (feature) => {
          const { tier, line } = FEATURES[feature];
          const locked = !place && tier > session.self.control.tier;
          return (
            <Button
              key={feature}
              disabled={locked || !(place ?? session.self.hold)}
              aria-pressed={feature === chosen}
              run={() =>
                feature === chosen
                  ? session.putToolAway()
                  : startShaping(session, { mode: line ? 'line' : 'stamp', feature, place, ruined })
              }
            >
              <img alt="" src={iconOf(feature)} />
              {capital(feature)}
              {locked && <small>needs {TIER_SCORES[tier]}</small>}
            </Button>
          );
        },
      )}
    </fieldset>
  );
}

export function Layers({ value, onChange }: Binding<Partial<Fill>>): JSX.Element {
  const layer = bindFields(value, onChange);
  return (
    <>
      <SubstanceChoice label="Ground: what they stand on" underfoot options={GROUNDS} {...layer('ground')} />
      <SubstanceChoice label="Medium: what they are in" options={SUBSTANCES} {...layer('medium')} />
    </>
  );
}

function FillTools(): JSX.Element {
  const { self, choices, send } = useSession();
  const fill = self.hold?.fill ?? { ...USUAL_FILL, ...choices.fill.value };
  function choose(change: Partial<Fill>): void {
    if (self.hold) void send({ do: 'shape', ...change });
    else choices.fill.value = { ...choices.fill.value, ...change };
  }
  return (
    <>
      <fieldset class="choices">
        <legend>
          {self.hold
            ? `Fill the whole hold, which takes ${timeUntil(self.hold.radiusYd * TICKS_PER_SECOND, 0)}`
            : 'What your claim will make'}
        </legend>
        {Object.entries(FILLS).map(([name, preset]) => (
          <Button
            key={name}
            aria-pressed={preset.ground === fill.ground && preset.medium === fill.medium}
            run={() => choose(preset)}
          >
            <Swatch
              of={preset.medium === 'air' && preset.ground !== 'none' ? preset.ground : preset.medium}
              underfoot
            />
            {name}
          </Button>
        ))}
      </fieldset>
      <TakeBack explains />
      <Layers value={fill} onChange={choose} />
    </>
  );
}

/** The brush, the line and the eraser, which is a brush with nothing on it. */
export function PaintTools({ mode, shaping }: { mode: Mode; shaping: Shaping }): JSX.Element {
  const session = useSession();
  function change(changes: Partial<Shaping>): void {
    const brush = brushOf(session, mode);
    brush.value = { ...brush.value, ...changes };
    takeBrush(session, { ...shaping, ...changes });
  }
  return (
    <>
      <fieldset class="row buttons">
        <legend>{mode === 'Erase' ? 'Drag to wipe out features and paint. Yards wide:' : 'Yards wide'}</legend>
        <ButtonChoice options={WIDTHS} value={shaping.width} onChange={(width) => change({ width })} />
      </fieldset>
      {mode !== 'Erase' && <Layers value={shaping.fill} onChange={(fill) => change({ fill })} />}
    </>
  );
}

export function ShapePanel(): JSX.Element {
  const session = useSession();
  const { self } = session;
  const picked = session.choices.remembered<Mode>('shaping', 'Build');
  const shaping = shapingInHand(session);
  const painting = shaping && !shaping.feature;
  const mode = painting || picked.value === 'Fill' ? picked.value : 'Build';
  function choose(next: Mode): void {
    picked.value = next;
    if (next === 'Build' || next === 'Fill') session.putToolAway();
    else takeBrush(session, brushOf(session, next).value);
  }
  return (
    <>
      <div class="row buttons">
        <ButtonChoice
          options={MODES}
          value={mode}
          onChange={choose}
          isDisabled={(each) => !self.hold && each !== 'Build' && each !== 'Fill'}
        />
      </div>
      {!self.hold && <p class="warning">Claim ground to shape it.</p>}
      {mode === 'Build' && <Features />}
      {mode === 'Fill' && <FillTools />}
      {painting && <PaintTools mode={mode} shaping={shaping} />}
      {mode !== 'Fill' && <TakeBack explains />}
      {self.hold && <OthersOnHold />}
    </>
  );
}
