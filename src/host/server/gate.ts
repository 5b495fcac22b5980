/** Keeps other sites' pages out: by `Origin` against cross-site requests, and by `Host` against DNS rebinding. */
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';

/** Why a request is refused, if it is. `origins` are those allowed beside the daemon's own. */
export function refuseRequest(
  { host = '', origin }: IncomingHttpHeaders,
  origins: readonly string[],
): string | undefined {
  const hostname = /^\[?([^\]]*?)\]?(:\d+)?$/.exec(host.toLowerCase())?.[1] ?? '';
  // DNS rebinding needs a host name, so an IP address is always safe.
  const isOurs =
    hostname === 'localhost' || isIP(hostname) > 0 || origins.some((known) => new URL(known).host === host);
  if (!isOurs) return 'that Host is not allowed; list its origin in `origins`, or with --origin';
  // Programs send no Origin, and need a token like anyone else.
  const isAllowed = origin === undefined || origin === `http://${host}` || origins.includes(origin);
  return isAllowed ? undefined : 'that Origin is not allowed; list it in `origins`, or with --origin';
}
