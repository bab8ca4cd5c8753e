// What can be done with a token or a spot that has been selected. The likeliest comes first.
import { barrier, flood } from '../../shared/bots/obstacles.ts';
import { helpless } from '../../shared/gurps/creature.ts';
import { planeOf, positionIn, spotAt } from '../../shared/protocol/view-at-tick.ts';
import type { CreatureView } from '../../shared/protocol/view.ts';
import { FEATURES } from '../../shared/rules/limbo/terrain/features.ts';
import { creatureOffers, fixtureOffers, spotOffersOfGm } from '../adventure/offers.tsx';
import { ATTACK_DIALOG } from '../fight/dialogs.ts';
import { areOnOneSide, reloadInHand, weaponInHand } from '../fight/targets.ts';
import { hasMagic } from '../magic/has-magic.ts';
import { claim, holdsInReach } from '../player/claiming.ts';
import { TOKEN_DIALOG } from '../player/token-dialog.tsx';
import { Session, type Dialog, type Tab } from '../session/session.ts';
import { SHEET_DIALOG } from '../sheet/sheet-card.tsx';
import { percent } from '../ui/words.ts';
import { viewNow } from './input/tap.ts';
import type { Offer } from './offer.ts';
import { describeRoute, routeTo } from './route.ts';
import type { Offering } from './state.ts';
import { whereOf, type MapTap } from './tool.ts';
import { toggleTool } from './toolbar.ts';
import { button as inspect } from './tools/inspect.tsx';
import { startShaping } from './tools/shape.tsx';

type Maybe = Offer | false | null | undefined;

const listed = (...offers: Maybe[]): Offer[] => offers.filter((offer) => typeof offer === 'object' && offer !== null);

function spotOffers(session: Session, tap: MapTap): Offer[] {
  const { view, choices, send } = session;
  const { self, gm, table } = view;
  const viewAt = viewNow(session);
  const point = planeOf(viewAt, tap.place);
  const route = routeTo(viewAt, point);
  const where = whereOf(tap.place);
  const selected = choices.group.value.filter((id) => id in view.creatures);
  const members = selected.length > 0 ? selected : self ? [self.id] : [];
  const whom = selected.length > 0 ? `the ${selected.length} selected` : self?.sheet.name;
  function explain(): void {
    toggleTool(session, inspect);
    session.tool.value?.tap(tap);
  }
  function startWall(): void {
    startShaping(session, { mode: 'line', feature: 'wall' });
    session.tool.value?.tap(tap);
  }
  const isOwn = Boolean(self?.hold) && spotAt(viewAt, point).hold?.id === self?.hold?.id;
  return listed(
    ...fixtureOffers(session, viewAt, point),
    gm && selected.length > 0 && { label: `Walk ${whom} here`, act: () => walkTo(session, tap) },
    self && {
      label: 'Walk here',
      detail: route && describeRoute(route),
      act: () => send({ do: 'move', to: where.at, on: where.on }),
    },
    gm &&
      members.length > 0 && {
        label: `Put ${whom} here`,
        act: () => send({ do: 'group', members, teleport: true, quietly: true, ...where }),
      },
    isOwn && { label: 'Build…', act: () => session.openTab('shape') },
    isOwn && session.self.control.tier >= FEATURES.wall.tier && { label: 'Start a wall here', act: startWall },
    ...(gm ? spotOffersOfGm(session, where) : []),
    table.role !== 'watcher' && { label: 'Point it out', act: () => send({ do: 'ping', place: tap.place }) },
    { label: 'Why is it so?', act: explain },
  );
}

function ownOffers(session: Session, { secrets, statuses }: CreatureView): Offer[] {
  const { self, send } = session;
  const { kind, refusal, odds } = self.claim;
  const open = (dialog: Dialog) => (): void => void (session.dialog.value = dialog);
  return listed(
    self.goal && { label: 'Stop', act: () => send({ do: 'stop' }) },
    statuses.includes('carrying') && { label: 'Put down', act: { do: 'putDown' } },
    kind === 'claim' &&
      !refusal && {
        label: 'Claim this ground',
        detail: odds === null ? undefined : percent(odds),
        act: () => claim(session),
      },
    secrets && {
      label: secrets.hidden ? 'Reveal it' : 'Hide it',
      act: () => send({ do: secrets.hidden ? 'reveal' : 'hide', who: self.id }),
    },
    session.tab.value !== 'fight' && { label: 'Maneuvers…', act: () => session.openTab('fight') },
    { label: 'Open the sheet', act: open(SHEET_DIALOG) },
    { label: 'Change the token', act: open(TOKEN_DIALOG) },
    secrets && { label: 'Bench it', act: () => send({ do: 'bench', who: self.id }) },
  );
}

/** For a foe on the played creature's own ground. */
function obstacleOffers(session: Session, target: string): Offer[] {
  const { self, send } = session;
  const viewAt = viewNow(session);
  const [here, there] = [positionIn(viewAt, self.id), positionIn(viewAt, target)];
  if (!here || !there || spotAt(viewAt, there).hold?.id !== self.hold?.id) return [];
  const feature = (['wall', 'hedge'] as const).find((each) => self.control.tier >= FEATURES[each].tier);
  return listed(
    feature && {
      label: `Put a ${feature} in its way`,
      detail: 'It must go round',
      act: () => send(barrier(feature, here, there)),
    },
    {
      label: 'Put water under it',
      detail: 'It must swim',
      act: () => send(flood(there)),
    },
  );
}

function otherOffers(session: Session, target: string, other: CreatureView): Offer[] {
  const { view, self, choices, send } = session;
  const living = !other.conditions.includes('dead');
  const hostile = living && !areOnOneSide(view, self.id, target);
  const { duels, tending } = view.plane.rulings;
  const weapon = weaponInHand(session)?.name;
  const hold = holdsInReach(session).find(({ holder }) => holder === target);
  const aim = (tab: Tab) => (): void => {
    choices.target.value = target;
    session.openTab(tab);
  };
  function openOptions(): void {
    choices.target.value = target;
    session.dialog.value = ATTACK_DIALOG;
  }
  const attack: Offer = { label: weapon ? `Attack: ${weapon}` : 'Attack', act: { do: 'attack', target, with: weapon } };
  return listed(
    hostile &&
      (reloadInHand(session)?.shots === 0 ? { label: `Ready ${weapon}`, act: { do: 'ready', with: weapon } } : attack),
    hostile && { label: 'Attack with options…', act: openOptions },
    hostile && weaponInHand(session)?.range !== null && { label: 'Aim', act: { do: 'aim', target, with: weapon } },
    hostile && hold && { label: 'Contest its ground', act: () => claim(session, hold.id) },
    !hostile && hold && duels && { label: 'Help in the next contest', act: { do: 'help', target } },
    living && tending && other.conditions.includes('unconscious') && { label: 'Tend', act: { do: 'tend', target } },
    Boolean(helpless(other)) && { label: 'Carry', act: { do: 'carry', target } },
    living && !other.native && { label: 'Follow', act: () => send({ do: 'orders', follow: target }) },
    living &&
      self.hold && {
        label: hostile ? 'Hinder' : 'Aid',
        act: { do: 'trick', target, effect: hostile ? 'hinder' : 'aid' },
      },
    ...(hostile && self.hold ? obstacleOffers(session, target) : []),
    living && !hostile && other.side === 'neutral' && attack,
    living && session.tab.value !== 'fight' && { label: 'Fight…', act: aim('fight') },
    living && hasMagic(view) && session.tab.value !== 'magic' && { label: 'Cast a spell…', act: aim('magic') },
    view.gm && { label: `Play ${other.name}`, act: () => session.play(target) },
  );
}

/** What a double tap on a spot does: the selected walk there, or else the played creature. */
export function walkTo({ view, choices, send }: Session, { place }: MapTap): void {
  const members = choices.group.value.filter((id) => id in view.creatures);
  const { at, on } = whereOf(place);
  if (view.gm && members.length > 0) void send({ do: 'group', members, at, on });
  else if (view.self) void send({ do: 'move', to: at, on });
}

export function offersFor(session: Session, { tap, creature: id = '' }: Offering): Offer[] {
  const { self, creatures } = session.view;
  const creature = creatures[id];
  if (!creature || !self) return spotOffers(session, tap);
  const offers = [
    ...(id === self.id ? ownOffers(session, creature) : otherOffers(session, id, creature)),
    ...creatureOffers(session, id),
  ];
  // There is nothing to do to the dead but go to them.
  return offers.length > 0 ? offers : spotOffers(session, tap);
}
