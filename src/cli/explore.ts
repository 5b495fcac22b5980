import { createServer } from 'node:http';
import type { Command } from 'commander';
import { listen, LOOPBACK, PORT, servePage } from '../host/server/pages.ts';
import { jsonOption, report, valueOption } from './options.ts';

const USUAL_PORT = 4747;

async function run(options: { port?: number; json?: boolean }): Promise<void> {
  const port = await listen(createServer(servePage('explorer')), options.port ?? USUAL_PORT, LOOPBACK);
  const url = `http://${LOOPBACK}:${port}/`;
  report(options, { url, port }, [`The explorer is at ${url}`, 'Press Ctrl+C to stop it.']);
}

export function addExploreCommand(program: Command): void {
  program
    .command('explore')
    .description('Serve a page for exploring planets, asteroids, caves and noise, to this machine only')
    .addOption(valueOption('--port <P>', PORT, USUAL_PORT))
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  terrella explore --port 8080')
    .action(run);
}
