import { createServer } from 'node:http';
import type { Command } from 'commander';
import { listen, LOOPBACK, PORT, servePage } from '../host/server/pages.ts';
import { serveFollowed } from './files/followed.ts';
import { jsonOption, report, valueOption } from './terminal/options.ts';
import { fileSource } from './files/source.ts';

const USUAL_PORT = 4747;

async function run(file: string | undefined, options: { port?: number; json?: boolean }): Promise<void> {
  // A file that is bad from the start is refused here. Once it is followed, the page reports its faults.
  if (file !== undefined) fileSource(file).load({});
  const server = createServer(serveFollowed(file, servePage('explorer')));
  const port = await listen(server, options.port ?? USUAL_PORT, LOOPBACK);
  const url = `http://${LOOPBACK}:${port}/`;
  const following = file === undefined ? [] : [`It shows ${file}, and follows it as you save.`];
  report(options, { url, port, file }, [`The explorer is at ${url}`, ...following, 'Press Ctrl+C to stop it.']);
}

export function addExploreCommand(program: Command): void {
  program
    .command('explore')
    .description('Serve a page for exploring planets, asteroids, caves, noise and your files, to this machine only')
    .argument('[file]', 'A planet, caves, a field, a world or an exported GLB, to show and to follow as it is edited')
    .addOption(valueOption('--port <P>', PORT, USUAL_PORT))
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  terrella explore --port 8080\n  terrella explore moon.json')
    .action(run);
}
