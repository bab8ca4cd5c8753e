// The GM's commands that the page can put off until later, and how each reads in a list of plans.
import { formatDuration } from '../../core/time.ts';
import { someOf, verbWords } from '../../core/words.ts';

interface Planned {
  /** The names of the creatures that it concerns. */
  who: string;
  /** One of the command's own fields, as text. */
  field: (key: string) => string;
}

const WORDS: Record<string, (plan: Planned) => string> = {
  pocket: ({ field }) =>
    `drop ${field('radius')} yd of ${field('substance')}${field('seconds') && ` for ${formatDuration(Number(field('seconds')))}`}`,
  clearPocket: () => 'clear a pocket',
  reroll: ({ field }) =>
    `${field('when') === 'next' ? 'set the next result of' : 'reroll'} an area${field('substance') && ` to ${field('substance')}`}`,
  storm: ({ field }) => `raise a chaos storm of ${field('radius')} yd`,
  endStorm: () => 'end a chaos storm',
  landmark: ({ field }) => `place ${field('name')}`,
  editLandmark: ({ field }) =>
    `${{ true: 'hide', false: 'reveal' }[field('hidden')] ?? (field('at') ? 'move' : 'change')} ${field('landmark')}`,
  removeLandmark: ({ field }) => `remove ${field('landmark')}`,
  site: ({ field }) => `paint ${{ ley: 'a ley line', holy: 'a holy place' }[field('kind')] ?? 'a region'}`,
  clearSite: () => 'clear a painted place',
  spawn: ({ field }) => `bring in ${field('sheet')}${field('hidden') === 'true' ? ', hidden' : ''}`,
  duplicate: ({ who, field }) => `duplicate ${who} ×${field('copies') || 1}`,
  edit: ({ who }) => `change the sheet of ${who}`,
  remove: ({ who }) => `remove ${who}`,
  bench: ({ who }) => `bench ${who}`,
  recall: ({ who }) => `bring ${who} back`,
  hide: ({ who }) => `hide ${who}`,
  reveal: ({ who }) => `reveal ${who}`,
  hideGroup: ({ who, field }) => `${field('hidden') === 'true' ? 'hide' : 'reveal'} ${who}`,
  autopilot: ({ who, field }) => `have ${field('policy') ? `the ${field('policy')} bot` : 'no bot'} play ${who}`,
  group: ({ who, field }) => `${field('teleport') === 'true' ? 'teleport' : 'walk'} ${who} to a spot`,
  injure: ({ who, field }) => `injure ${who} for ${field('amount')} HP`,
  heal: ({ who, field }) => `heal ${who} of ${field('amount')} HP`,
  restore: ({ who }) => `make ${who} whole`,
  condition: ({ who, field }) => `make ${who} ${field('set') || `no longer ${field('clear')}`}`,
  night: () => 'give everyone a night’s rest',
  grant: ({ who }) => `grant ${who} a hold`,
  strip: ({ who }) => `strip ${who} of control`,
  freeze: ({ who, field }) => `${field('frozen') === 'false' ? 'thaw' : 'freeze'} the hold of ${who}`,
  drift: ({ who, field }) =>
    `${{ pinned: 'pin', free: 'stop steering' }[field('heading')] ?? 'steer'} the island of ${who}`,
  haven: ({ who, field }) => `${field('keeps') === 'false' ? 'stop making' : 'make'} the hold of ${who} the haven`,
  unturn: ({ who }) => `free ${who} from the priest`,
  give: ({ who, field }) => `give ${field('item')} to ${who}`,
  takeItem: ({ who, field }) => `take ${field('item')} from ${who}`,
  setTally: ({ who, field }) => `set the tally of ${who} to ${field('tally')}`,
  dispel: ({ who }) => `dispel the magic on ${who}`,
  secretRoll: ({ who, field }) => `roll ${field('against')} in secret for ${who}`,
};

export const canPlan = (verb: string): boolean => Object.hasOwn(WORDS, verb);

/** `names` gives the name of whatever has that id. */
export function describePlan(command: { do: string } & Record<string, unknown>, names: Map<unknown, string>): string {
  function text(value: unknown): string {
    if (Array.isArray(value)) return someOf(value.map(text));
    if (typeof value === 'object' && value) return 'name' in value ? text(value.name) : 'a spot';
    return (
      names.get(value) ??
      (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '')
    );
  }
  const field = (key: string): string => text(command[key]);
  const who = field('who') || field('as') || field('creature') || field('members');
  const words = canPlan(command.do) ? WORDS[command.do]?.({ who, field }) : undefined;
  return words ?? [who && `${who}:`, verbWords(command.do), field('text')].filter(Boolean).join(' ');
}
