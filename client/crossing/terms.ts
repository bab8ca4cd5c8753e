// Which Crossing to play. The first screen loads this, so it brings no rules with it.
import type { Level } from '../../shared/adventure/state.ts';
import type { CrossingTerms } from '../../shared/protocol/crossing.ts';

export const LEVEL_NAMES: Record<Level, string> = { easy: 'Easy', normal: 'Normal', hard: 'Hard' };

const isLevel = (text: string | null | undefined): text is Level => Object.hasOwn(LEVEL_NAMES, text ?? '');

const LEVEL_SLOT = 'limbo-level';

export function usualLevel(): Level {
  const level = localStorage.getItem(LEVEL_SLOT);
  return isLevel(level) ? level : 'normal';
}

export const setUsualLevel = (level: Level): void => localStorage.setItem(LEVEL_SLOT, level);

/** None that is easily taken for another. */
const LETTERS = 'BCDFGHJKMNPQRSTVWXZ23456789';
const CODE_LENGTH = 5;

export const randomCode = (): string =>
  Array.from({ length: CODE_LENGTH }, () => LETTERS[Math.floor(Math.random() * LETTERS.length)]).join('');

/** It is the day's date in UTC, so that everyone has the same one. */
export const dailyCode = (): string => new Date().toISOString().slice(0, 10);

/** These two are addresses that start a game. */
export const PLAY_NOW = '#play';
export const gameAddress = ({ code, level }: CrossingTerms): string => `#cross/${level}/${code}`;

export function termsIn(hash: string): CrossingTerms | null {
  if (hash === PLAY_NOW) return { code: randomCode(), level: usualLevel() };
  const [, level, code] = /^#cross\/(\w+)\/([\dA-Z-]{1,24})$/i.exec(hash) ?? [];
  return code && isLevel(level) ? { code: code.toUpperCase(), level } : null;
}
