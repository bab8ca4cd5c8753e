import type { JSX } from 'preact';
import { percent } from '../../shared/gurps/dice/success.ts';
import { levelOf, traitLevel } from '../../shared/gurps/sheet/traits.ts';
import { describeEffects } from '../../shared/rules/lorn/effects.ts';
import { SITE_NAMES, type Keep } from '../../shared/rules/lorn/state.ts';
import { INITIATION } from '../../shared/rules/lorn/tables.ts';
import { useSession } from '../session/context.ts';
import { usePreviews } from '../session/previews.ts';
import { ForecastButton, ListRow, Select, Send } from '../ui/controls.ts';
import { nameIfSeen, timeUntil } from '../ui/words.ts';
import { CastForm, describeTime, keepLabels, timesOf } from './casting.tsx';
import { Items, MagicTools } from './items.tsx';

function Gauge(): JSX.Element {
  const { tally, threshold, recovery } = useSession().magic;
  const over = tally > threshold;
  return (
    <div class="row gauge">
      <strong class={over ? 'danger' : ''}>
        Tally {tally}/{threshold}
      </strong>
      <meter
        class="grow"
        aria-label="Tally"
        value={tally}
        max={Math.max(tally, threshold)}
        low={threshold * 0.7}
        high={threshold}
        optimum={0}
      />
      <span class="faint">
        {over ? `${tally - threshold} over, ` : ''}-{recovery} a night
      </span>
    </div>
  );
}

function CastingInProgress(): JSX.Element | null {
  const session = useSession();
  const { casting } = session.magic;
  if (!casting) return null;
  const { spell, seconds, listed, ritual, dueTick, forecast } = casting;
  return (
    <section class="stack snug" aria-label="Casting">
      <p>
        <strong>{spell}</strong>: the roll comes in {timeUntil(dueTick, session.tick)}, at {percent(forecast.odds ?? 0)}
        .
      </p>
      <p class="faint notes">{forecast.notes.join(' · ')}</p>
      <div class="row buttons wrap">
        {timesOf(listed)
          .filter((each) => each > seconds && !ritual && session.view.plane.rulings.lorn)
          .map((each) => (
            <Send key={each} command={{ do: 'lengthen', seconds: each }}>
              Take {describeTime(session.view, each, listed)}
            </Send>
          ))}
        <Send command={{ do: 'cancelCasting' }}>Give up</Send>
      </div>
    </section>
  );
}

function ActiveSpells(): JSX.Element[] {
  const session = useSession();
  const { lorn } = session.view.plane.rulings;
  return session.magic.activeSpells.map((working) => {
    const { id, name, subject, untilTick, upkeep } = working;
    return (
      <div key={id} class="row wrap">
        <span class="grow">
          <strong>{name}</strong>
          {subject !== session.self.id && ` on ${nameIfSeen(session.view, subject)}`}{' '}
          <span class="faint">
            {describeEffects(working, lorn)}, {timeUntil(untilTick, session.tick)} left
            {upkeep && `, and ${upkeep.cost} ${lorn ? 'energy' : 'FP'} to renew`}
          </span>
        </span>
        {upkeep && (
          <Select<Keep | 'end'>
            label={`Maintaining ${name}`}
            options={{ ...keepLabels(session.view), end: 'End it now' }}
            value={upkeep.keep}
            onChange={(keep) => session.send({ do: 'maintain', working: id, keep })}
          />
        )}
      </div>
    );
  });
}

function LocalMagic(): JSX.Element {
  const { self, magic, tick } = useSession();
  const { locale, drawn, drawLapseTick, casting, spirits } = magic;
  const command = { do: 'drawLey' } as const;
  const [draw] = usePreviews(...(locale.leys > 0 ? [command] : []));
  const initiation = Math.min(6, traitLevel(self.sheet, 'initiation'));
  const facts = [
    SITE_NAMES[locale.region],
    locale.holy && 'a holy place',
    locale.leys > 0 && (locale.leys > 1 ? 'a crossing of ley lines' : 'a ley line'),
    drawn > 0 &&
      `${drawn} drawn for ${casting && !casting.ritual ? 'this spell' : `a spell begun within ${timeUntil(drawLapseTick, tick)}`}`,
  ];
  return (
    <>
      <ListRow text={facts.filter(Boolean).join(', ')}>
        {locale.leys > 0 && <ForecastButton command={command} preview={draw} label="Draw on it" />}
      </ListRow>
      {initiation > 0 && (
        <p class="notes">
          <span class="faint">
            Initiation {initiation}: {INITIATION[initiation]?.gives}.
          </span>{' '}
          {spirits.length > 0 ? `You sense undead: ${spirits.join('; ')}.` : 'You sense no undead.'}
        </p>
      )}
    </>
  );
}

export function MagicPanel(): JSX.Element {
  const { view, self, magic } = useSession();
  const { lorn } = view.plane.rulings;
  return (
    <>
      {lorn && (magic.tally > 0 || levelOf(self.sheet.traits, 'magery') !== undefined) && <Gauge />}
      <CastingInProgress />
      <CastForm key={self.id} />
      <ActiveSpells />
      {lorn && <LocalMagic />}
      {lorn && <Items />}
      {view.gm && (lorn ? <MagicTools /> : <Send command={{ do: 'dispel', who: self.id }}>Dispel</Send>)}
    </>
  );
}
