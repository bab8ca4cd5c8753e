// The pictures that a live table's pages are shown, and those that they may name and fetch.
import { picturesIn, picturesNamedBy } from '../game/pictures.ts';
import type { Reply } from '../protocol/messages.ts';
import { PICTURE_SECTIONS, showsPicture, type Pictured } from '../protocol/pictures.ts';
import { isScript } from './adventure-uploads.ts';
import { uploaderOf } from './assets.ts';
import type { Credential } from './host.ts';
import { SECTION_LIST } from './section-cache.ts';
import { refused, type Connection, type TableState } from './state.ts';
import type { AssetStore } from './store.ts';

const PLACES = PICTURE_SECTIONS.map((name) => [name, SECTION_LIST.findIndex(([each]) => each === name)] as const);

const isOnPage = ({ sections }: Connection, hash: string): boolean =>
  sections !== undefined &&
  showsPicture(Object.fromEntries(PLACES.map(([name, place]) => [name, sections[place]])) as Pictured, hash);

const holderOf = (credential: Credential): string =>
  credential.kind === 'watcher' ? credential.key : uploaderOf(credential);

/** It goes by what that key's pages were last sent, so it can be asked in the middle of a cycle. */
export const isShownTo = ({ connections }: TableState, credential: Credential, hash: string): boolean =>
  [...connections].some((each) => holderOf(each.credential) === holderOf(credential) && isOnPage(each, hash));

/** Refuses a command that names a picture which its sender neither sees nor has lately uploaded. */
export async function checkPictures(
  state: TableState,
  credential: Credential,
  command: unknown,
): Promise<Reply | undefined> {
  for (const hash of picturesNamedBy(command)) {
    const isKnown =
      credential.kind === 'gm' ? picturesIn(state.world).includes(hash) : isShownTo(state, credential, hash);
    if (!isKnown && !(await state.host.store.assets.hasUploaded(holderOf(credential), hash)))
      return refused(NO_PICTURE);
  }
  return undefined;
}

/** What is said alike of a picture that does not exist and of one that is secret. */
export const NO_PICTURE = 'There is no such picture for you here. Upload it again.';

/** `isShown` says whether one of the asker's pages shows it. For anyone but the GM, no other is even looked for. */
export async function fetchPicture(
  store: AssetStore,
  credential: Credential,
  hash: string,
  isShown: () => boolean | Promise<boolean>,
): Promise<Uint8Array | undefined> {
  const mayFetch =
    credential.kind === 'gm' ||
    (await isShown()) ||
    (credential.kind === 'player' && (await store.hasUploaded(credential.seat, hash)));
  const bytes = mayFetch ? await store.load(hash) : undefined;
  return bytes && !isScript(bytes) ? bytes : undefined;
}
