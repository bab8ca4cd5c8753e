// The list of places, and what the GM can change of each.
import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { isEmpty } from '../../../shared/core/collections.ts';
import { positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { isWithin } from '../../../shared/rules/limbo/places/outline.ts';
import { distance } from '../../../shared/space/vector.ts';
import type { AnyCommand } from '../../../shared/table/commands.ts';
import { startPlacing } from '../../map/tools/place.tsx';
import { useSession } from '../../session/context.ts';
import { Session } from '../../session/session.ts';
import { Button, DialogButton, FileButton, Send } from '../../ui/buttons.tsx';
import { bindFields, byName, Check, Select } from '../../ui/inputs.tsx';
import { bearing } from '../../ui/words.ts';
import { useBearing } from '../bearing.tsx';
import { CommandForm } from '../command-form.tsx';
import { noteDialog } from '../lazy.ts';
import { Building } from './building.tsx';
import { NoteList } from './notes.tsx';
import { openFile } from './open-file.tsx';
import { sectionOf } from './sections.ts';
import { STABILITY_NAMES } from './stabilities.ts';

/** The place that the Prepare tab has its building tools out for. */
const buildingOn = ({ choices }: Session): Signal<string | null> =>
  choices.remembered<string | null>('building on', null);

type Placed = ViewAtTick['landmarks'][number];

/** A fragile place is made whole by a hold that covers it. */
function HoldIt({ placed }: { placed: Placed }): JSX.Element {
  const {
    view: { self },
    viewAt,
  } = useSession();
  const at = positionIn(viewAt, self?.id);
  if (!self || !at || !isWithin(placed, at))
    return <p class="faint">Pick a creature that stands on it, to have that one hold it.</p>;
  const radius = Math.ceil(distance(at, placed.disc) + placed.disc.radiusYd);
  return <Send command={{ do: 'grant', who: self.id, radius, filled: true }}>Have {self.sheet.name} hold it</Send>;
}

function PlaceItem({ placed }: { placed: Placed }): JSX.Element {
  const session = useSession();
  const { place, disc } = placed;
  const { id: landmark, name, kind, hidden, leadsTo, size, fill, stability } = place;
  const field = bindFields(place, (change) => session.send({ do: 'editLandmark', landmark, ...change } as AnyCommand));

  function build(): void {
    session.openTab('prepare');
    sectionOf(session).value = 'Places';
    buildingOn(session).value = landmark;
    session.map.show(disc);
  }

  return (
    <details>
      <summary>
        {name}{' '}
        <span class="faint">
          {bearing(session.map.camera.centre, disc)}
          {fill && stability === 'fragile' && ', fragile'}
          {hidden && ', hidden'}
        </span>
      </summary>
      <div class="stack snug">
        <CommandForm
          verb="editLandmark"
          fields={{ name: 'Called', ...(size ? { width: 'Yards across' } : { radius: 'Yards of radius' }) }}
          given={{ landmark }}
          initial={{ name, radius: disc.radiusYd, width: size?.widthYd }}
          submit="Save"
        />
        {fill && <Select label="Stability" options={STABILITY_NAMES} {...field('stability')} />}
        {fill && stability === 'fragile' && <HoldIt placed={placed} />}
        {kind === 'portal' && (
          <Select
            label="Leads to"
            none="Leads out of Limbo"
            options={byName(session.view.landmarks, 'Leads to ').filter(([other]) => other !== landmark)}
            value={leadsTo}
            onChange={field('leadsTo').onChange}
          />
        )}
        <div class="row wrap">
          <Check {...field('hidden')}>Hidden</Check>
          <Check {...field('drifts')}>Drifts</Check>
          {fill && <Check {...field('start')}>Players start here</Check>}
        </div>
        <div class="row wrap buttons">
          {fill && (
            <Button class="primary" run={build}>
              Build
            </Button>
          )}
          <Button run={() => session.map.show(disc)}>Show</Button>
          <Button
            run={() =>
              startPlacing(session, {
                what: name ?? 'it',
                command: (where) => ({ do: 'editLandmark', landmark, ...where }),
              })
            }
          >
            Move
          </Button>
          <DialogButton dialog={noteDialog({ place: landmark })}>Note</DialogButton>
          <Send command={{ do: 'removeLandmark', landmark }}>Remove</Send>
        </div>
        <NoteList isListed={(note) => note.place === landmark} />
      </div>
    </details>
  );
}

export const PlaceList = (): JSX.Element[] =>
  useSession().viewAt.landmarks.map((each) => <PlaceItem key={each.place.id} placed={each} />);

function NewPlace(): JSX.Element {
  const { spot, fields } = useBearing();
  return (
    <CommandForm
      verb="place"
      fields={{ name: 'Name', radius: 'Radius, yd', ...fields, stability: 'It is', hidden: 'Hidden' }}
      initial={{ radius: 20 }}
      options={{ stability: Object.entries(STABILITY_NAMES) }}
      placing={(form) => ({ what: form.text('name') })}
      spot={spot}
      submit="Place it"
    />
  );
}

export function Places(): JSX.Element {
  const session = useSession();
  const building = buildingOn(session);

  function stop(): void {
    building.value = null;
    session.putToolAway();
  }

  if (building.value && building.value in session.view.landmarks)
    return <Building place={building.value} onDone={stop} />;
  return (
    <>
      <PlaceList />
      <details class="group" open={isEmpty(session.view.landmarks) || undefined}>
        <summary>A new place to build on</summary>
        <NewPlace />
      </details>
      <FileButton onFile={(file) => openFile(session, file)}>Open a battle map or a picture</FileButton>
    </>
  );
}
