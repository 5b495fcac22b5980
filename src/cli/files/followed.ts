/**
 * Tells the explorer's page what a file holds now. The page asks a few times a second, and the path is looked up afresh
 * each time. So it makes no difference whether an editor writes in place, renames, or replaces a link or a folder.
 */
import { statSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { readDefinition } from '../../definition/load.ts';
import type { FollowedFile } from '../../explorer/files/followed-file.ts';
import { reopen } from '../../export/reopen.ts';
import { withImageFiles } from '../../field/image/source.ts';
import { messageOf } from '../../input/error.ts';
import { matchName } from '../../input/names.ts';
import type { Entries } from '../../input/record.ts';
import { Planet } from '../../planet/planet.ts';
import { imagesBeside } from './images.ts';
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

/** A page cannot open files, so a definition that names images is sent with them inside. `images` gets their paths. */
function withImagesInside(path: string, head: Uint8Array, size: number, images: Set<string>): Uint8Array {
  const open = imagesBeside(path, (image) => images.add(image));
  try {
    return reopen(path, head, size).read((given) => {
      const defined = withImageFiles(open, () => readDefinition(given));
      if (images.size === 0) return head;
      // A planet keeps to the values that its file states, so that a new seed draws the rest again.
      const stated = Object.entries(given as Entries).filter(([key]) => !matchName(key, ['extraHeight']));
      const whole =
        defined instanceof Planet
          ? { ...Object.fromEntries(stated), extraHeight: defined.toJSON().extraHeight }
          : defined;
      return new TextEncoder().encode(JSON.stringify(whole));
    });
  } catch (error) {
    // The page finds any other fault for itself.
    if (images.size === 0) return head;
    throw error;
  }
}

/** The bytes are left out if the page has them already. `images` has the paths of those that the file last named. */
function look(path: string, images: Set<string>, host: string, known: string | null): [FollowedFile, Uint8Array?] {
  if (!LOCAL_HOST.test(host))
    return [{ path: 'file', version: 'foreign', error: 'the file is served only at 127.0.0.1 or localhost' }];
  const before = new Map([path, ...images].map((file) => [file, versionOf(file)]));
  // A version from before the reading is preferred, so that a change during it is seen next time.
  const version = (): string => [path, ...images].map((file) => before.get(file) ?? versionOf(file)).join('_');
  if (version() === known) return [{ path, version: known }];
  images.clear();
  try {
    const { head, size } = readHead(path);
    const sent = withImagesInside(path, head, size, images);
    return [{ path, version: version(), size: sent === head ? size : sent.length }, sent];
  } catch (error) {
    return [{ path, version: version(), error: messageOf(error) }];
  }
}

/** Answers `/followed?known=VERSION`, and passes any other request on. With no `path`, the answer is empty. */
export function serveFollowed(path: string | undefined, others: RequestListener): RequestListener {
  const images = new Set<string>();
  return (request, response) => {
    const [route, query] = (request.url ?? '').split('?');
    if (route !== '/followed' || request.method !== 'GET') return others(request, response);
    response.setHeader('Cache-Control', 'no-store').setHeader('X-Content-Type-Options', 'nosniff');
    if (path === undefined) return void response.end();
    const [about, head] = look(path, images, request.headers.host ?? '', new URLSearchParams(query).get('known'));
    response.setHeader('Terrella-File', encodeURIComponent(JSON.stringify(about)));
    response.setHeader('Content-Type', 'application/octet-stream').end(head);
  };
}
