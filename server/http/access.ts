// Whose key a request carries.
import type { Request } from 'express';
import { KEY_ENDINGS, type EndedKey } from '../../shared/protocol/messages.ts';
import type { Database } from '../store/database.ts';
import { endOf } from '../store/ended-keys.ts';
import { grantOf, type Grant } from '../store/grants.ts';

/** A key that does not open the route. */
export class Forbidden extends Error {
  constructor(readonly ended?: EndedKey) {
    super(ended ? KEY_ENDINGS[ended.cause] : 'This link does not open anything here. Ask for a new one.');
  }
}

/** Keys travel in a header, never in a URL, so they stay out of access logs and referrers. */
export async function allow<Kind extends Grant['kind']>(
  database: Database,
  request: Request,
  ...kinds: Kind[]
): Promise<Grant & { kind: Kind }> {
  const key = /^Bearer ([\w-]{1,64})$/.exec(request.get('Authorization') ?? '')?.[1];
  const grant = key === undefined ? null : await grantOf(database, key);
  if (!grant && key) throw new Forbidden(await endOf(database, key));
  if (!grant || !kinds.some((kind) => kind === grant.kind)) throw new Forbidden();
  return grant as Grant & { kind: Kind };
}
