import type { JSX } from 'preact';
import { FEATURE_NAMES, FEATURES, TIER_SCORES } from '../../shared/rules/limbo/features.ts';
import { isAnarch } from '../../shared/rules/limbo/score.ts';
import type { Fill } from '../../shared/rules/limbo/state.ts';
import { GROUNDS, SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { USUAL_FILL } from '../claiming.ts';
import { pictureOf } from '../scene/feature-art.ts';
import { WALK } from '../tools.ts';
import { capital, substanceName } from '../words.ts';
import { Check, SubstanceChoice, type SelfProps } from './parts.tsx';

function Features({ session, self }: SelfProps): JSX.Element {
  const tool = session.tool.value;
  return (
    <fieldset class="choices features">
      <legend>Build</legend>
      {FEATURE_NAMES.map((feature) => {
        const { tier } = FEATURES[feature];
        const [locked, chosen] = [tier > self.control.tier, tool.kind === 'feature' && tool.feature === feature];
        return (
          <button
            key={feature}
            type="button"
            disabled={locked || !self.hold}
            aria-pressed={chosen}
            onClick={() => (session.tool.value = chosen ? WALK : { kind: 'feature', feature })}
          >
            <img alt="" src={pictureOf(feature).url} />
            {capital(feature)}
            {locked && <small>needs {TIER_SCORES[tier]}</small>}
          </button>
        );
      })}
    </fieldset>
  );
}

function Consents({ session, screen, self }: SelfProps): JSX.Element | null {
  const others = Object.entries(screen.creatures).filter(([id]) => id !== self.id);
  if (!self.hold || others.length === 0) return null;
  return (
    <fieldset class="row wrap">
      <legend>Consent: they may claim here with no contest</legend>
      {others.map(([to, { name }]) => (
        <Check
          key={to}
          checked={self.hold?.consents[to] ?? false}
          onChange={(allow) => void session.send({ do: 'consent', as: self.id, to, allow })}
        >
          {name}
        </Check>
      ))}
    </fieldset>
  );
}

export function ShapePanel(props: SelfProps): JSX.Element {
  const { session, self } = props;
  const fill = self.hold?.fill ?? { ...USUAL_FILL, ...session.fill.value };

  function choose(change: Partial<Fill>): void {
    if (!self.hold) return void (session.fill.value = { ...session.fill.value, ...change });
    const order = { do: 'shape', as: self.id, ...change } as const;
    const built = Object.values(props.screen.shapes).some(({ feature }) => feature);
    if (change.medium && !isAnarch(self.sheet) && self.unsafe.shaped.includes(change.medium)) {
      session.warning.value = {
        text: `It starts where you stand, and ${substanceName(change.medium)} is not safe for you.`,
        yes: 'Shape it',
        order,
      };
    } else if (change.ground && built) {
      session.warning.value = { text: 'New ground wipes out whatever is built in your hold.', yes: 'Shape it', order };
    } else {
      void session.send(order);
    }
  }

  return (
    <>
      {!self.hold && (
        <p class="warning">Claim ground to build on it. The medium and ground below are what your claim will make.</p>
      )}
      <Features {...props} />
      <SubstanceChoice
        label="Medium: what everyone is in"
        options={SUBSTANCES}
        chosen={fill.medium}
        onChoose={(medium) => choose({ medium })}
      />
      <SubstanceChoice
        label="Ground: what they stand on"
        underfoot
        options={GROUNDS}
        chosen={fill.ground}
        onChoose={(ground) => choose({ ground })}
      />
      <Consents {...props} />
    </>
  );
}
