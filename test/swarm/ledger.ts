// 9. The log's standing lines explain each creature's HP.
import { isStruck } from '../../shared/core/log.ts';
import { allCreatures } from '../../shared/gurps/world.ts';

function changeIn(text) {
  const [, lost] = / loses (\d+) HP to /.exec(text) ?? /: (\d+) injury\.$/.exec(text) ?? [];
  const [, gained] =
    / regains (\d+) HP(?:, marked by hand)?\.$/.exec(text) ?? / heals (\d+) HP overnight\.$/.exec(text) ?? [];
  const [, from, to] = /^The HP of .* go from (-?\d+) to (-?\d+)\.$/.exec(text) ?? [];
  return Number(gained ?? to ?? 0) - Number(lost ?? from ?? 0);
}

/** These give no number, so the HP that they leave is noted when they are written. */
const STARTS_AFRESH =
  / (arrives|arrives in Limbo|is made whole|returns whole at the haven|returns whole, which costs \d+ points)\.$/;

export class Ledger {
  #table;
  #read;
  /** By creature: each line that changes its HP, or says what it is. */
  #lines = new Map();
  #opening;
  /** A table from a file has checkpoints from before the books were opened. */
  #ownCheckpointsFrom;
  #abandoned = false;

  constructor(table) {
    this.#table = table;
    this.#read = table.log.length;
    this.#opening = new Map(allCreatures(table.world).map(({ id, hp }) => [id, hp]));
    this.#ownCheckpointsFrom = table.host.store.save.timeline.nextId;
  }

  #readOn() {
    const { log, world } = this.#table;
    const hp = new Map(allCreatures(world).map((each) => [each.id, each.hp]));
    const entries = [];
    for (const { gm: line } of log.slice(this.#read).toReversed()) {
      const [id] = line.about;
      const change = line.rule === 'Chat' ? 0 : changeIn(line.text);
      if (STARTS_AFRESH.test(line.text)) {
        entries.push({ id, line, hp: hp.get(id) });
        // What it had before this cannot be worked back to.
        hp.delete(id);
      } else if (change !== 0) {
        entries.push({ id, line, change });
        hp.set(id, hp.get(id) - change);
      }
    }
    for (const entry of entries.toReversed()) this.#lines.set(entry.id, [...(this.#lines.get(entry.id) ?? []), entry]);
    this.#read = log.length;
  }

  /** Call it after each step, with any command that was accepted. Returns what does not hold. */
  check(command) {
    this.#abandoned ||= command?.do === 'rewind' && command.to < this.#ownCheckpointsFrom;
    this.#readOn();
    const { world } = this.#table;
    return (this.#abandoned ? [] : allCreatures(world)).flatMap(({ id, hp, sheet }) => {
      const told = (this.#lines.get(id) ?? [])
        .filter(({ line }) => !isStruck(line, world.struck))
        .reduce((sum, entry) => (entry.change ? sum + entry.change : entry.hp), this.#opening.get(id) ?? sheet.hp);
      return Number.isFinite(told) && told !== hp
        ? [`The log's standing lines add up to the HP (${sheet.name} has ${hp}, and the log says ${told})`]
        : [];
    });
  }
}
