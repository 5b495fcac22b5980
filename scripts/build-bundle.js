// Bundles ES modules into a flat folder, beside the licences of the packages that they hold.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

function licenseOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${name} is bundled, but has no licence file to go with it`);
  return `## ${name} - ${version} (${license})\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
}

/** `settings` are esbuild's. `notices` is the text of licences that come from an earlier bundle. */
export async function bundle(outdir, settings, notices = []) {
  const { metafile } = await build({
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    metafile: true,
    ...settings,
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  const licenses = [...new Set(packages)].sort().map(licenseOf);
  writeFileSync(join(outdir, 'licenses.md'), [...licenses, ...notices].join('\n'));
}
