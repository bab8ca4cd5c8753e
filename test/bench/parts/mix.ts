// Fifty players who play the mix, against the same players only walking.
import { fieldWorld } from '../field.ts';
import { measurePlay } from '../load.ts';
import { MIX, WALKING } from '../mix.ts';
import { aside, atMost, CLOCK_NOISE, QUICK } from '../report.ts';

const scene = fieldWorld(50);
const walking = await measurePlay(scene, { verbs: WALKING, seconds: QUICK ? 15 : 120 });
aside('50 walking', walking);
const mix = await measurePlay(scene, { verbs: MIX, seconds: QUICK ? 30 : 600 });
aside('50 playing the mix', mix);

atMost('The mix with 50 players, over their only walking: CPU', mix.cpuMs / walking.cpuMs, 2);
atMost('The same: longest stall', mix.stallMs / walking.stallMs, 3);
atMost('The mix with 50 players: disconnects', mix.disconnects, 0);
atMost('The mix with 50 players: share of game time lost', mix.lost, CLOCK_NOISE);
walking.tally.requireReal(WALKING);
mix.tally.requireReal(MIX);
