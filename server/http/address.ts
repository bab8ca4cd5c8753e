import type { IncomingMessage } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import type { NetworkInterfaceInfo } from 'node:os';
import type { Address, NetworkView } from '../../shared/protocol/messages.ts';

export type Interfaces = Record<string, Pick<NetworkInterfaceInfo, 'address' | 'family' | 'internal'>[] | undefined>;

export const LOOPBACK = '127.0.0.1';

/** Home networks first. The other private ranges are more often a VPN's or a container's, and link-local is a last resort. */
const RANGES = [/^192\.168\./, /^10\./, /^172\./, /^(?!169\.254\.)/, /^/];
const rankOf = (address: string): number => RANGES.findIndex((range) => range.test(address));

/** This computer's network addresses, the likeliest first. `preferred` lists adapters or addresses that go before all. */
export function adaptersOf(interfaces: Interfaces, preferred: string[]): NetworkView['adapters'] {
  const placeOf = ({ name, address }: NetworkView['adapters'][number]): number => {
    const place = preferred.findIndex((each) => each === name || each === address);
    return place >= 0 ? place : preferred.length + rankOf(address);
  };
  return Object.entries(interfaces)
    .flatMap(([name, list = []]) =>
      list.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => ({ name, address })),
    )
    .toSorted((a, b) => placeOf(a) - placeOf(b));
}

export const isLoopback = (host: string): boolean => /^(127\.|localhost$|\[?::1\]?$)/.test(host);
export const isEverywhere = (host: string): boolean => host === '0.0.0.0' || host === '::';

/** A public address as links start with it, or null if the text is not one. */
export function originOf(text: string): string | null {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` ? url.origin : null;
}

export const NOT_AN_ORIGIN = 'Give an address with no path, such as https://limbo.example.org.';

/** Where other devices can reach a listening server. */
export function addressOf(
  bound: Omit<AddressInfo, 'family'>,
  interfaces: Interfaces,
  publicUrl?: string | null,
  preferred: string[] = [],
): Address {
  if (publicUrl) return { origin: publicUrl, localOnly: isLoopback(new URL(publicUrl).hostname) };
  const host = isEverywhere(bound.address)
    ? (adaptersOf(interfaces, preferred)[0]?.address ?? LOOPBACK)
    : bound.address;
  return { origin: `http://${isIPv6(host) ? `[${host}]` : host}:${bound.port}`, localOnly: isLoopback(host) };
}

/** Whether a request comes from this server's own page, or from no page at all. */
export function isOwnOrigin({ headers: { origin, host } }: IncomingMessage, address: Address): boolean {
  return origin === undefined || origin === address.origin || (URL.canParse(origin) && new URL(origin).host === host);
}
