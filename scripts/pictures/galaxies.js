// The maps of docs/galaxies.md.
import { writeFileSync } from 'node:fs';
import { galaxy, galaxySvg } from 'terrella/galaxy';

for (const [kind, seed] of [
  ['sector', 7],
  ['tutorial', 2],
]) {
  writeFileSync(new URL(`../../docs/pictures/${kind}.svg`, import.meta.url), galaxySvg(galaxy({ kind, seed })));
}
