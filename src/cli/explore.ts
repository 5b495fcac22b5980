import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import type { Command } from 'commander';
import { integer } from '../input/parameter.ts';
import { jsonOption, report, valueOption } from './options.ts';

const HOST = '127.0.0.1';
const USUAL_PORT = 4747;
const PORT = integer({ meaning: 'The port to listen on; 0 picks a free one', min: 0, max: 65_535 });
const FOLDER = new URL('../../dist/explorer/', import.meta.url);

const TYPES: Readonly<Record<string, string | undefined>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
};

const HEADERS = {
  'Cache-Control': 'no-cache',
  'X-Content-Type-Options': 'nosniff',
  // Kernels are compiled to WebAssembly as they are needed, and the controls bring their own style sheet.
  'Content-Security-Policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:",
};

/** The files are read at the start and looked up by name, so no request ever becomes a path. */
function servePage(): RequestListener {
  const files = new Map(readdirSync(FOLDER).map((name) => [`/${name}`, readFileSync(new URL(name, FOLDER))]));
  return ({ method, url = '/' }, response) => {
    const name = url.split('?')[0].replace(/^\/$/, '/index.html');
    const file = files.get(name);
    if (method !== 'GET' && method !== 'HEAD') response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    else if (!file) response.writeHead(404, { 'Content-Type': 'text/plain' }).end('The explorer is at /\n');
    else {
      const type = `${TYPES[extname(name)] ?? 'text/plain'}; charset=utf-8`;
      response.writeHead(200, { ...HEADERS, 'Content-Type': type, 'Content-Length': file.length }).end(file);
    }
  };
}

function explain({ code, message }: NodeJS.ErrnoException, port: number): Error {
  const reason = code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${message})`;
  return new Error(`port ${port} ${reason}; choose another with --port, or --port 0 for any free one`);
}

async function run(options: { port?: number; json?: boolean }): Promise<void> {
  const { port: asked = USUAL_PORT } = options;
  const server = createServer(servePage());
  await new Promise<void>((resolve, reject) => {
    server.once('error', (error) => reject(explain(error, asked))).listen(asked, HOST, resolve);
  });
  const { port } = server.address() as AddressInfo;
  const url = `http://${HOST}:${port}/`;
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
