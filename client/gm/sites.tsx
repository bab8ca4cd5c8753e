// The GM paints Lorn's regions, holy places and ley lines.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import { SITE_NAMES, type Site } from '../../shared/rules/lorn/state.ts';
import { boundOf } from '../../shared/space/stroke.ts';
import { useSession } from '../session/context.ts';
import { bind, HEADINGS, Select } from '../ui/controls.ts';
import { bearing } from '../ui/words.ts';
import { CommandForm } from './command-form.tsx';
import { ClearableRow } from './injected.tsx';

const REGIONS = {
  north: 'Elsewhere is the north',
  middle: 'Elsewhere is the middle lands',
  south: 'Elsewhere is the south',
};

export function SiteForm(): JSX.Element {
  const { view, map, send } = useSession();
  const kind = useSignal<Site['kind']>('ley');
  const ley = kind.value === 'ley';
  return (
    <>
      <CommandForm
        verb="site"
        fields={{
          kind: <Select label="What to paint" options={SITE_NAMES} {...bind(kind)} />,
          yards: ley ? 'Yards each way' : 'Radius, yd',
          heading: ley && 'Runs toward',
          mana: 'Mana modifier',
          hidden: kind.value === 'holy' && 'Only initiates sense it',
        }}
        given={{ kind: kind.value }}
        initial={{ yards: kind.value === 'holy' ? 10 : 1000 }}
        options={{ heading: HEADINGS }}
        placing={(form) => ({
          what: SITE_NAMES[kind.value].toLowerCase(),
          radius: ley ? undefined : form.number('yards'),
        })}
        submit="Paint it"
      />
      <Select
        label="The region where none is painted"
        options={REGIONS}
        value={view.plane.rulings.region}
        onChange={(region) => send({ do: 'rulings', region })}
      />
      {view.lore?.sites.map((site) => (
        <ClearableRow key={site.id} clear={{ do: 'clearSite', site: site.id }}>
          {SITE_NAMES[site.kind]}{' '}
          <span class="faint">
            {bearing(map.camera.centre, boundOf(site))}
            {site.hidden && ', hidden'}
            {site.mana !== 0 && `, mana ${signed(site.mana)}`}
          </span>
        </ClearableRow>
      ))}
    </>
  );
}
