import { MEDIA, type Substance } from './substances.ts';

/** The GM's choices for Limbo. The rulebook words them for people. */
export const LIMBO_RULINGS = {
  /** Whether this rule set is in use. Without it the plane is plain air, and nobody can claim. */
  limbo: true,
  /** The whole raw plane is this substance, if not null. */
  raw: null as Substance | null,
  media: MEDIA,
  churnSeconds: 5,
  sightYd: 60,
  blindPenalty: 10,
  tieToHolder: true,
  retryPenalty: 1,
  retrySeconds: 60,
  duels: false,
  friendsGiveWay: true,
  drift: true,
  ownShapingSpares: true,
  coverPenalty: 2,
  warningSeconds: 5,
  refugeYd: 3,
  handOverTries: 10,
  fallenReturn: false,
  returnSeconds: 15,
};

export type LimboRulings = typeof LIMBO_RULINGS;

export const uniformRaw = ({ limbo, raw }: LimboRulings): Substance | null => (limbo ? raw : 'air');
