/** The daemon's routes: the clients' page, /socket, /assets/HASH and /contract.schema.json. */
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { WebSocketServer } from 'ws';
import { LIMITS } from '../../contract/limits.ts';
import { contractSchema } from '../../contract/schema.ts';
import type { Audience } from './audience.ts';
import { refuseRequest } from './gate.ts';
import { servePage } from './pages.ts';

const MOST_SOCKETS = 4096;

function answer(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

function serveAsset(audience: Audience, { url = '', headers }: IncomingMessage, response: ServerResponse): void {
  const player = audience.authority.ledger.playerWith(headers.authorization?.replace(/^Bearer /, '') ?? '');
  if (!player) return answer(response, 401, 'send Authorization: Bearer TOKEN');
  const variant = audience.variantFor(player, url.slice('/assets/'.length));
  if (!variant) return answer(response, 404, 'no such asset is in your manifest');
  response
    .writeHead(200, {
      'Content-Type': variant.format,
      'Content-Length': variant.size,
      'Cache-Control': 'private, max-age=31536000, immutable',
      'Content-Security-Policy': 'sandbox',
    })
    .end(variant.bytes);
}

export function createWeb(audience: Audience, origins: readonly string[]): Server {
  const page = servePage('page');
  const server = createServer((request, response) => {
    const { method, url = '', headers } = request;
    const refused = refuseRequest(headers, origins);
    if (refused) return answer(response, 403, refused);
    response.setHeader('Vary', 'Origin').setHeader('X-Frame-Options', 'DENY');
    if (headers.origin) response.setHeader('Access-Control-Allow-Origin', headers.origin);
    if (method === 'OPTIONS') response.writeHead(204, { 'Access-Control-Allow-Headers': 'Authorization' }).end();
    else if (method === 'GET' && url.startsWith('/assets/')) serveAsset(audience, request, response);
    else if (method === 'GET' && url === '/contract.schema.json') {
      response.writeHead(200, { 'Content-Type': 'application/schema+json' }).end(JSON.stringify(contractSchema()));
    } else page(request, response);
  });
  server.maxConnections = MOST_SOCKETS;

  const sockets = new WebSocketServer({ noServer: true, maxPayload: LIMITS.messageBytes, clientTracking: false });
  return server.on('upgrade', (request, socket, head) => {
    const refused = refuseRequest(request.headers, origins) ?? (request.url === '/socket' ? undefined : 'use /socket');
    if (!refused) return sockets.handleUpgrade(request, socket, head, (accepted) => audience.accept(accepted));
    socket.on('error', () => {});
    socket.end(`HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n${refused}\n`, () => socket.destroy());
  });
}
