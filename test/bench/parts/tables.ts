// Tables of six, all playing the mix in one process: a hundred, and as many as it is known to have time for.
import { partyWorld } from '../field.ts';
import { measurePlay } from '../load.ts';
import { MIX } from '../mix.ts';
import { aside, atMost, CLOCK_NOISE, QUICK } from '../report.ts';

const mix = await measurePlay(partyWorld(), { verbs: MIX, seconds: QUICK ? 15 : 60, copies: 100 });
aside('100 tables playing the mix', mix);
atMost('100 six-seat tables playing the mix: share of game time lost by the slowest', mix.lost, CLOCK_NOISE);
atMost('100 six-seat tables playing the mix: cores', mix.cpuMs / 1000, 0.5);
atMost('100 six-seat tables playing the mix: kB a second to each player', mix.kB, 2);
mix.tally.requireReal(MIX);

const fewer = await measurePlay(partyWorld(), { verbs: MIX, seconds: QUICK ? 15 : 60, copies: 40 });
aside('40 tables playing the mix', fewer);
atMost('40 such tables: share of game time lost by the slowest', fewer.lost, CLOCK_NOISE);
fewer.tally.requireReal(MIX);
