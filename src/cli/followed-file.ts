/**
 * Tells the explorer's page what a file holds now. The page asks a few times a second, and the path is looked up afresh
 * each time. So it makes no difference whether an editor writes in place, renames, or replaces a link or a folder.
 */
import { statSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import type { FollowedFile } from '../explorer/files/followed-file.ts';
import { messageOf } from '../input/error.ts';
import { readHead } from './source.ts';

/** A page from another site can reach loopback under its own name (DNS rebinding), and must not read the file. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

function versionOf(path: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join('-');
  } catch (error) {
    // Reading it will fail too, and say why.
    return String((error as NodeJS.ErrnoException).code);
  }
}

/** The bytes are left out if the page has them already. */
function look(path: string, host: string, known: string | null): [FollowedFile, Uint8Array?] {
  if (!LOCAL_HOST.test(host))
    return [{ path: 'file', version: 'foreign', error: 'the file is served only at 127.0.0.1 or localhost' }];
  const version = versionOf(path);
  if (version === known) return [{ path, version }];
  try {
    const { head, size } = readHead(path);
    return [{ path, version, size }, head];
  } catch (error) {
    return [{ path, version, error: messageOf(error) }];
  }
}

/** Answers `/followed?known=VERSION`, and passes any other request on. With no `path`, the answer is empty. */
export function serveFollowed(path: string | undefined, others: RequestListener): RequestListener {
  return (request, response) => {
    const [route, query] = (request.url ?? '').split('?');
    if (route !== '/followed' || request.method !== 'GET') return others(request, response);
    response.setHeader('Cache-Control', 'no-store').setHeader('X-Content-Type-Options', 'nosniff');
    if (path === undefined) return void response.end();
    const [about, head] = look(path, request.headers.host ?? '', new URLSearchParams(query).get('known'));
    response.setHeader('Terrella-File', encodeURIComponent(JSON.stringify(about)));
    response.setHeader('Content-Type', 'application/octet-stream').end(head);
  };
}
