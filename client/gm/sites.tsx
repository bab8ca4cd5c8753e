// The GM paints Lorn's regions, holy places and ley lines.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import { SITE_NAMES, type Site } from '../../shared/rules/lorn/state.ts';
import { boundOf } from '../../shared/space/stroke.ts';
import { startPlacing } from '../map/tools/place.tsx';
import type { TableProps } from '../session/session.ts';
import { Send } from '../ui/buttons.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { HeadingSelect, Select } from '../ui/inputs.tsx';
import { bearing } from '../ui/words.ts';

function RegionChoice({ session, screen }: TableProps): JSX.Element {
  const options = {
    north: 'Elsewhere is the north',
    middle: 'Elsewhere is the middle lands',
    south: 'Elsewhere is the south',
  };
  return (
    <Select
      label="The region where none is painted"
      options={options}
      value={screen.plane.rulings.region}
      onChange={(region) => void session.send({ do: 'rulings', region })}
    />
  );
}

export function SiteForm(props: TableProps): JSX.Element {
  const { session, screen } = props;
  const kind = useSignal<Site['kind']>('ley');
  const ley = kind.value === 'ley';
  function take(fields: FormValues): void {
    const site = {
      kind: kind.value,
      yards: fields.number('yards') ?? 20,
      heading: fields.number('heading'),
      mana: fields.number('mana'),
      hidden: fields.text('hidden') === 'on',
    };
    startPlacing(session, {
      what: SITE_NAMES[site.kind].toLowerCase(),
      radius: ley ? undefined : site.yards,
      command: (where) => ({ do: 'site', ...site, ...where }),
    });
  }
  return (
    <>
      <Form class="fields" onSubmit={take}>
        <Select
          label="What to paint"
          options={SITE_NAMES}
          value={kind.value}
          onChange={(value) => (kind.value = value)}
        />
        <label>
          {ley ? 'Yards each way' : 'Radius, yd'}
          <input
            key={kind.value}
            name="yards"
            type="number"
            required
            min={1}
            defaultValue={kind.value === 'holy' ? 10 : 1000}
          />
        </label>
        {ley && (
          <label>
            Runs toward
            <HeadingSelect />
          </label>
        )}
        <label>
          Mana modifier
          <input name="mana" type="number" min={-50} max={10} placeholder="0" />
        </label>
        {kind.value === 'holy' && (
          <label class="check">
            <input name="hidden" type="checkbox" />
            Only initiates sense it
          </label>
        )}
        <button type="submit" class="primary">
          Paint it
        </button>
      </Form>
      <RegionChoice {...props} />
      {screen.lore?.sites.map((site) => (
        <div key={site.id} class="row">
          <span class="grow">
            {SITE_NAMES[site.kind]}{' '}
            <span class="faint">
              {bearing(session.map.camera.centre, boundOf(site))}
              {site.hidden && ', hidden'}
              {site.mana !== 0 && `, mana ${signed(site.mana)}`}
            </span>
          </span>
          <Send session={session} command={{ do: 'clearSite', site: site.id }}>
            Clear
          </Send>
        </div>
      ))}
    </>
  );
}
