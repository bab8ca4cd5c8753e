import express from 'express';
import type { KeyInfo } from '../../shared/protocol/messages.ts';
import type { Database } from '../store/database.ts';
import { nameOfTable } from '../store/directory.ts';
import type { Grant } from '../store/grants.ts';
import { characterOf } from '../store/visitors.ts';
import { allow } from './access.ts';
import { isOwnOrigin } from './address.ts';
import { hostRoutes } from './host-routes.ts';
import type { Services } from './services.ts';
import { tableRoutes } from './table-routes.ts';

async function keyInfoOf(database: Database, grant: Grant): Promise<KeyInfo> {
  if (!('table' in grant)) return grant;
  const title = await nameOfTable(database, grant.table);
  if (grant.kind !== 'player') return { kind: grant.kind, table: grant.table, name: title };
  return { ...grant, name: title, character: await characterOf(database, grant.table, grant.seat) };
}

/** The routes under /api. */
export function api(services: Services): express.Router {
  const { database, network } = services;
  return express
    .Router()
    .use((request, response, next) => {
      response.set('Cache-Control', 'no-store');
      if (isOwnOrigin(request, network.address)) next();
      else
        response.status(403).json({
          reason:
            'That came from another site. Behind a tunnel or a proxy, the host must give Limbo its public address.',
        });
    })
    .get('/key', async (request, response) => {
      const grant = await allow(database, request, 'host', 'starter', 'gm', 'player', 'watcher', 'invitation');
      response.json(await keyInfoOf(database, grant));
    })
    .use(hostRoutes(services), tableRoutes(services));
}
