// Drawings from game-icons.net, under CC BY 3.0.
import archer from '~icons/game-icons/archer';
import bleedingWound from '~icons/game-icons/bleeding-wound';
import candleSkull from '~icons/game-icons/candle-skull';
import chewedSkull from '~icons/game-icons/chewed-skull';
import crown from '~icons/game-icons/crown';
import crownedSkull from '~icons/game-icons/crowned-skull';
import cultist from '~icons/game-icons/cultist';
import curledTentacle from '~icons/game-icons/curled-tentacle';
import daemonSkull from '~icons/game-icons/daemon-skull';
import deadHead from '~icons/game-icons/dead-head';
import dragonHead from '~icons/game-icons/dragon-head';
import dreadSkull from '~icons/game-icons/dread-skull';
import dwarfFace from '~icons/game-icons/dwarf-face';
import falling from '~icons/game-icons/falling';
import fangs from '~icons/game-icons/fangs';
import flatHammer from '~icons/game-icons/flat-hammer';
import frog from '~icons/game-icons/frog';
import frogPrince from '~icons/game-icons/frog-prince';
import ghost from '~icons/game-icons/ghost';
import goblinHead from '~icons/game-icons/goblin-head';
import golemHead from '~icons/game-icons/golem-head';
import grab from '~icons/game-icons/grab';
import grimReaper from '~icons/game-icons/grim-reaper';
import hiking from '~icons/game-icons/hiking';
import holySymbol from '~icons/game-icons/holy-symbol';
import hoodedAssassin from '~icons/game-icons/hooded-assassin';
import impLaugh from '~icons/game-icons/imp-laugh';
import kneeling from '~icons/game-icons/kneeling';
import knockedOutStars from '~icons/game-icons/knocked-out-stars';
import knockout from '~icons/game-icons/knockout';
import lungs from '~icons/game-icons/lungs';
import lyre from '~icons/game-icons/lyre';
import meditation from '~icons/game-icons/meditation';
import monkFace from '~icons/game-icons/monk-face';
import mummyHead from '~icons/game-icons/mummy-head';
import nightSleep from '~icons/game-icons/night-sleep';
import oakLeaf from '~icons/game-icons/oak-leaf';
import ogre from '~icons/game-icons/ogre';
import pointyHat from '~icons/game-icons/pointy-hat';
import raiseZombie from '~icons/game-icons/raise-zombie';
import raven from '~icons/game-icons/raven';
import shadowFollower from '~icons/game-icons/shadow-follower';
import shamblingZombie from '~icons/game-icons/shambling-zombie';
import shield from '~icons/game-icons/shield';
import sightDisabled from '~icons/game-icons/sight-disabled';
import skeleton from '~icons/game-icons/skeleton';
import snake from '~icons/game-icons/snake';
import spectre from '~icons/game-icons/spectre';
import spellBook from '~icons/game-icons/spell-book';
import spiderAlt from '~icons/game-icons/spider-alt';
import swordman from '~icons/game-icons/swordman';
import toadTeeth from '~icons/game-icons/toad-teeth';
import vampireDracula from '~icons/game-icons/vampire-dracula';
import visoredHelm from '~icons/game-icons/visored-helm';
import wolfHead from '~icons/game-icons/wolf-head';
import type { Emblem } from '../../../shared/gurps/token.ts';

/** The side of the square that each is drawn in. */
export const ICON_SIZE = 512;

const EMBLEM_ICONS: Record<Emblem, string> = {
  traveller: hiking,
  warrior: swordman,
  knight: visoredHelm,
  archer: archer,
  rogue: hoodedAssassin,
  mage: pointyHat,
  priest: holySymbol,
  druid: oakLeaf,
  monk: monkFace,
  scholar: spellBook,
  builder: flatHammer,
  anarch: meditation,
  bard: lyre,
  king: crown,
  dwarf: dwarfFace,
  cultist: cultist,
  slaad: frog,
  'slaad brute': toadTeeth,
  'slaad shaper': frogPrince,
  goblin: goblinHead,
  ogre: ogre,
  imp: impLaugh,
  golem: golemHead,
  dragon: dragonHead,
  wolf: wolfHead,
  spider: spiderAlt,
  snake: snake,
  bird: raven,
  horror: curledTentacle,
  skeleton: skeleton,
  zombie: shamblingZombie,
  heucuva: candleSkull,
  ghoul: chewedSkull,
  shadow: shadowFollower,
  'ju-ju': raiseZombie,
  mummy: mummyHead,
  wight: dreadSkull,
  ghast: fangs,
  wraith: grimReaper,
  ghost: ghost,
  spectre: spectre,
  vampire: vampireDracula,
  lich: crownedSkull,
  dracolich: daemonSkull,
};

/** The conditions and statuses that a token wears, the most telling first. */
const BADGE_ICONS = {
  dead: deadHead,
  'mortally wounded': bleedingWound,
  unconscious: knockout,
  asleep: nightSleep,
  stunned: knockedOutStars,
  grappled: grab,
  prone: falling,
  kneeling: kneeling,
  coughing: lungs,
  guarding: shield,
  hidden: sightDisabled,
};

export type Badge = keyof typeof BADGE_ICONS;
export const BADGES = Object.keys(BADGE_ICONS) as Badge[];

const ICONS = { ...EMBLEM_ICONS, ...BADGE_ICONS };

/** An emblem or a badge, in the notation of SVG's paths. */
export const outlineOf = (name: Emblem | Badge): string =>
  Array.from(ICONS[name].matchAll(/ d="([^"]+)"/g), ([, path]) => path).join('');
