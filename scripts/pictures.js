// Remakes the manual's pictures: all of them, or those of the pages named, as in `npm run docs -- planets`.
import { readdirSync } from 'node:fs';

const pages = readdirSync(new URL('pictures', import.meta.url)).map((name) => name.replace('.js', ''));
for (const page of process.argv.length > 2 ? process.argv.slice(2) : pages) {
  if (!pages.includes(page)) throw new Error(`There are no pictures for "${page}"; choose from ${pages.join(', ')}`);
  await import(`./pictures/${page}.js`);
}
