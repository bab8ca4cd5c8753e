import type { IncomingMessage } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import type { NetworkInterfaceInfo } from 'node:os';
import type { Address } from '../shared/protocol/messages.ts';

type Interfaces = Record<string, Pick<NetworkInterfaceInfo, 'address' | 'family' | 'internal'>[] | undefined>;

/** Home networks first. The other private ranges are more often a VPN's or a container's, and link-local is a last resort. */
const RANGES = [/^192\.168\./, /^10\./, /^172\./, /^(?!169\.254\.)/, /^/];
const rankOf = (address: string): number => RANGES.findIndex((range) => range.test(address));

function lanAddress(interfaces: Interfaces): string | undefined {
  return Object.values(interfaces)
    .flatMap((list) => list ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address)
    .toSorted((a, b) => rankOf(a) - rankOf(b))[0];
}

const isLoopback = (host: string): boolean => /^(127\.|localhost$|\[?::1\]?$)/.test(host);

/** Where other devices can reach a listening server. */
export function addressOf(bound: Omit<AddressInfo, 'family'>, interfaces: Interfaces, publicUrl?: string): Address {
  if (publicUrl) return { origin: publicUrl, localOnly: isLoopback(new URL(publicUrl).hostname) };
  const everywhere = bound.address === '0.0.0.0' || bound.address === '::';
  const host = everywhere ? (lanAddress(interfaces) ?? '127.0.0.1') : bound.address;
  return { origin: `http://${isIPv6(host) ? `[${host}]` : host}:${bound.port}`, localOnly: isLoopback(host) };
}

/** Whether a request comes from this server's own page, or from no page at all. */
export function isOwnOrigin({ headers: { origin, host } }: IncomingMessage, address: Address): boolean {
  return origin === undefined || origin === address.origin || (URL.canParse(origin) && new URL(origin).host === host);
}
