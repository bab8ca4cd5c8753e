// A battle map, a picture of one or an adventure, on its way onto the table.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { z } from 'zod';
import { readBattleMap, stepsOfMap, type BattleMap } from '../../../shared/adventure/battle-map.ts';
import { isAdventure, isBattleMap } from '../../../shared/adventure/kinds.ts';
import { Failure } from '../../../shared/core/failure.ts';
import { amount } from '../../../shared/core/fields.ts';
import { LIMITS, tooLarge } from '../../../shared/core/limits.ts';
import { DAMAGED_PICTURE } from '../../../shared/core/picture.ts';
import { capital } from '../../../shared/core/words.ts';
import type { UploadedAdventure } from '../../../shared/protocol/messages.ts';
import { discAt } from '../../../shared/space/disc.ts';
import type { Point } from '../../../shared/space/vector.ts';
import { startPlacing, type Placing } from '../../map/tools/place.tsx';
import { useSession } from '../../session/context.ts';
import { Session, type Dialog } from '../../session/session.ts';
import { Button } from '../../ui/buttons.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { bind, bindFields, Check, Select, TextInput } from '../../ui/inputs.tsx';
import { Pairs } from '../../ui/lists.tsx';
import { NumberField } from '../../ui/number-field.tsx';
import { useObjectUrl } from '../../ui/object-url.ts';
import { readText, startOf } from '../../ui/read-file.ts';
import { fittedTo, redrawn } from '../../ui/redrawn.ts';
import { yards } from '../../ui/words.ts';
import { useBearing } from '../bearing.tsx';
import { fileOf, onlyPicture, reportingFailure } from './adventure-files.ts';
import { STABILITY_NAMES } from './stabilities.ts';

/** What a picture is taken to have, unless its name gives its size, as in `Crypt 30x20.png`. */
const USUAL_PX_PER_SQUARE = 100;
const USUAL_SQUARES = { least: 20, most: 60 };
const PLAIN_SQUARES = /(?<![\d.])(\d{1,3})\s*[x×]\s*\d{1,3}(?![\d.]?\d)/i;

interface OpenedMap extends Omit<BattleMap, 'image'> {
  name: string;
  picture: Blob | null;
}

const shrunk = (picture: Blob): Promise<Blob> => redrawn(picture, fittedTo(LIMITS.largePicture.sidePx));

const titleOf = ({ name }: File): string =>
  capital(
    name
      .replace(/\.\w+$/, '')
      .replaceAll(/[\s_-]+/g, ' ')
      .trim(),
  ).slice(0, LIMITS.nameLength) || 'A map';

async function readMap(file: File): Promise<OpenedMap> {
  const { image, ...map } = readBattleMap(await readText(file, LIMITS.mapBytes));
  let bytes: Uint8Array<ArrayBuffer> | null;
  try {
    bytes = image ? z.util.base64ToUint8Array(image) : null;
  } catch {
    throw new Failure(DAMAGED_PICTURE);
  }
  return { ...map, name: titleOf(file), picture: bytes && (await shrunk(new Blob([bytes]))) };
}

async function readPicture(file: File): Promise<OpenedMap> {
  const picture = await shrunk(file);
  const { width, height } = await createImageBitmap(picture);
  const guess = Math.round(Math.max(USUAL_SQUARES.least, Math.min(USUAL_SQUARES.most, width / USUAL_PX_PER_SQUARE)));
  const widthYd = Number(PLAIN_SQUARES.exec(file.name)?.[1]) || guess;
  return {
    name: titleOf(file),
    picture,
    widthYd,
    heightYd: (widthYd * height) / width,
    walls: [],
    doors: [],
  };
}

function MapForm({ map }: { map: OpenedMap }): JSX.Element {
  const session = useSession();
  const fields = useSignal({
    name: map.name,
    stability: 'stable' as keyof typeof STABILITY_NAMES,
    hidden: false,
    width: map.widthYd as number | undefined,
  });
  const field = bindFields(fields.value, (change) => (fields.value = { ...fields.value, ...change }));
  const url = useObjectUrl(map.picture);
  const bearing = useBearing();
  const factor = (fields.value.width ?? map.widthYd) / map.widthYd;
  const shortest = Math.min(map.widthYd, map.heightYd);
  const longest = Math.max(map.widthYd, map.heightYd);

  async function place(form: FormValues): Promise<void> {
    const spot = bearing.spot(form);
    const { name, stability, hidden } = fields.value;
    const dialog = session.dialog.value;
    const [hash, pictures] = await onlyPicture(map.picture);
    const steps = stepsOfMap(map, factor, { name, stability, hidden, picture: hash });
    const uploaded = await reportingFailure(session, async () =>
      session.backend.uploadAdventure(await fileOf({ title: name, steps }, pictures)),
    );
    if (!uploaded || session.dialog.value !== dialog) return;
    const radius = (factor * Math.hypot(map.widthYd, map.heightYd)) / 2;
    const onPlaced = (at: Point): void => session.map.show(discAt(at, radius));
    const size = { x: factor * map.widthYd, y: factor * map.heightYd };
    if (!spot) return placeAdventure(session, uploaded, {}, { radius, size, onPlaced });
    if (!(await session.send({ do: 'addAdventure', adventure: uploaded.hash, at: spot })).ok) return;
    session.closeDialog();
    onPlaced(spot);
  }

  return (
    <Form class="stack" onSubmit={place}>
      {url && <img class="handout" alt="" src={url} />}
      <div class="row">
        <label class="grow">
          Name
          <TextInput name="name" required maxLength={LIMITS.nameLength} {...field('name')} />
        </label>
        <NumberField
          label="Yards across"
          keys="decimal"
          schema={amount(Math.ceil(map.widthYd / shortest), Math.floor((LIMITS.mapSideYd * map.widthYd) / longest))}
          {...field('width')}
        />
      </div>
      <p class="faint">
        {yards(map.widthYd * factor)} by {yards(map.heightYd * factor)}. Walls: {map.walls.length}. Doors:{' '}
        {map.doors.length}.
      </p>
      <div class="fields">
        {bearing.fields.away}
        {bearing.fields.toward}
      </div>
      <div class="row wrap">
        <Select label="Stability" options={STABILITY_NAMES} {...field('stability')} />
        <Check {...field('hidden')}>Hidden</Check>
      </div>
      <button type="submit" class="primary">
        Place it
      </button>
    </Form>
  );
}

export function placeAdventure(
  session: Session,
  { hash, title }: UploadedAdventure,
  terms: { whole?: boolean; hidden?: boolean },
  placing?: Partial<Placing>,
): void {
  session.closeDialog();
  startPlacing(session, {
    what: title,
    command: (where) => ({ do: 'addAdventure', adventure: hash, ...terms, ...where }),
    ...placing,
  });
}

function AdventureForm({ adventure }: { adventure: UploadedAdventure }): JSX.Element {
  const session = useSession();
  const { places, creatures, notes, encounterTables } = adventure;
  const [whole, hidden] = [useSignal(false), useSignal(false)];
  return (
    <>
      <Pairs values={{ Places: places, Creatures: creatures, Notes: notes, 'Encounter tables': encounterTables }} />
      <Check {...bind(hidden)}>Hide its places and creatures</Check>
      <Check {...bind(whole)}>Take its rulings, premise, goals, start and ready-made characters too</Check>
      <Button
        class="primary"
        run={() => placeAdventure(session, adventure, { whole: whole.value, hidden: hidden.value })}
      >
        Place it
      </Button>
    </>
  );
}

async function dialogFor({ backend }: Session, file: File): Promise<Dialog> {
  const start = await startOf(file);
  const isText = /^\s*\{/.test(start) || /\.(json|\w*vtt)$/i.test(file.name);
  if (!isText || (!isAdventure(start) && (isBattleMap(start) || /vtt$/i.test(file.name)))) {
    const map = await (isText ? readMap(file) : readPicture(file));
    return { title: 'Add a map', Content: () => <MapForm map={map} /> };
  }
  if (file.size > LIMITS.adventureBytes) throw new Failure(tooLarge(LIMITS.adventureBytes));
  const adventure = await backend.uploadAdventure(file);
  return { title: `Add ${adventure.title}`, Content: () => <AdventureForm adventure={adventure} /> };
}

export async function openFile(session: Session, file: File): Promise<void> {
  const reading: Dialog = { title: file.name, Content: () => <p class="faint">Reading…</p> };
  session.dialog.value = reading;
  const dialog = await reportingFailure(session, () => dialogFor(session, file), `${file.name}: `);
  if (session.dialog.value === reading) session.dialog.value = dialog ?? null;
}
