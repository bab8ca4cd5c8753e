import { setTimeout as pause } from 'node:timers/promises';
import { TableClient } from '../../shared/connection/table-client.ts';
import { api } from './seat.ts';

/** Waits for a condition, for scripts that run outside vitest too. */
export async function until(holds, what = String(holds)) {
  for (const deadline = Date.now() + 60_000; !(await holds()); await pause(10))
    if (Date.now() > deadline) throw new Error(`Never so: ${what}`);
}

/** The page's own line to a table, which rejoins and sends again by itself. */
export async function linked(origin, key) {
  const link = Object.assign(
    new TableClient(
      { origin, key },
      { nameOf: (command) => `“${command.do}”`, onUpdate: ({ fresh }) => (link.visits += Number(fresh)) },
    ),
    {
      visits: 0,
    },
  );
  link.keepOpen().catch((error) => (link.refusal = error.message));
  await until(() => link.online);
  return link;
}

export async function seated(server, invitation, sheet, origin = server.origin) {
  const link = await linked(origin, (await api(server, 'seats', invitation, {})).key);
  const { reason } = await link.send({ do: 'create', sheet });
  if (reason) throw new Error(reason);
  return link;
}

/** Has each link say numbered lines and walk about until `stop`, which returns the lines that were acknowledged. */
export function chatter(links) {
  const acknowledged = [];
  let going = true;
  const loops = links.map(async (link, index) => {
    for (let count = 0; going; count++) {
      const text = `line ${index}/${count}.`;
      const commands = [
        { do: 'say', text },
        { do: 'move', to: { x: (count * 7) % 20, y: index } },
      ];
      const [said] = await Promise.all(commands.map((command) => link.send(command)));
      if (said.ok) acknowledged.push(text);
      // Under the limit on messages a second.
      await pause(50);
    }
  });
  async function stop() {
    going = false;
    await Promise.all(loops);
    return acknowledged;
  }
  return { acknowledged, stop };
}

/** The acknowledged lines that a log lacks, and the lines that it has twice. */
export function audit(log, acknowledged) {
  const lines = log.match(/line \d+\/\d+\./g) ?? [];
  const logged = new Set(lines);
  return { lost: acknowledged.filter((text) => !logged.has(text)), doubled: lines.length - logged.size };
}
