/** One client's socket. Nothing that the client sends can harm another connection. */
import type { RawData, WebSocket } from 'ws';
import { nestsDeeperThan, type JsonObject } from '../../contract/json.ts';
import { CLOSE, LIMITS, PROTOCOL } from '../../contract/limits.ts';
import { clientMessage, type ClientMessage, type ServerMessage } from '../../contract/messages.ts';
import { explain } from '../../contract/schema.ts';
import { nameOf } from '../game/game.ts';
import type { Authority } from '../simulation/authority.ts';
import type { Feed } from './feed.ts';
import type { View } from './view.ts';

const HELLO_WITHIN = 5000;
/** Caps the send buffer. Only receipts can pile up there, when a client sends and never reads. */
const MOST_UNREAD_BYTES = 32e6;

export interface Lobby {
  readonly authority: Authority;
  /** The JSON Schema of each document. */
  readonly catalogue: JsonObject;
  admit(player: string): void;
  /** By player, the connection that sent their latest operation. */
  readonly lastSenders: Map<string, Connection>;
}

/** A message, or what is wrong with it. */
function readMessage(data: RawData, isBinary: boolean): ClientMessage | string {
  if (isBinary) return 'a message must be text';
  let parsed: unknown;
  try {
    parsed = JSON.parse((data as Buffer).toString());
  } catch {
    return 'a message must be JSON';
  }
  if (nestsDeeperThan(parsed, LIMITS.payloadDepth + 1)) return `a payload may nest ${LIMITS.payloadDepth} deep`;
  const result = clientMessage.safeParse(parsed);
  return result.success ? result.data : explain(result.error, 'message');
}

export class Connection {
  /** Absent until its hello. */
  player?: string;
  readonly feed: Feed;
  readonly socket: WebSocket;
  private readonly lobby: Lobby;
  private sequence = 0;
  private acknowledged = 0;
  /** The tick and log index of the last update; absent while a subscription awaits one. */
  private shown?: string;
  private allowance: number = LIMITS.burst;
  private allowedAt = performance.now();
  private isAnswering = true;
  private hasSubscribed = false;

  constructor(socket: WebSocket, lobby: Lobby, feed: Feed) {
    this.socket = socket;
    this.lobby = lobby;
    this.feed = feed;
    const deadline = setTimeout(() => this.player ?? this.expel(CLOSE.unauthorised, 'no hello came'), HELLO_WITHIN);
    socket.on('close', () => clearTimeout(deadline));
    // ws has already closed the socket, with the code that says why.
    socket.on('error', () => {});
    socket.on('message', (data, isBinary) => this.spend() && this.receive(readMessage(data, isBinary)));
    socket.on('ping', () => this.spend());
    socket.on('pong', () => (this.isAnswering = this.spend()));
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** Backpressure: a client that is behind is sent nothing, and then gets the latest state in one update. */
  get isReady(): boolean {
    const isBehind = this.sequence - this.acknowledged >= LIMITS.updatesInFlight;
    return this.isOpen && this.hasSubscribed && !isBehind && this.socket.bufferedAmount === 0;
  }

  send(message: ServerMessage): void {
    if (this.socket.bufferedAmount > MOST_UNREAD_BYTES) this.socket.terminate();
    else if (this.isOpen) this.socket.send(JSON.stringify(message));
  }

  expel(code: number, reason: string): void {
    this.send({ type: 'error', reason });
    this.socket.close(code);
  }

  /** A heartbeat: drops a socket that has not answered since the last call. */
  checkPulse(): void {
    if (this.isAnswering) this.socket.ping();
    else this.socket.terminate();
    this.isAnswering = false;
  }

  publish(view: View): void {
    const { index, simulation } = this.lobby.authority.ledger;
    const { tick } = simulation.session;
    const { frames, documents } = this.feed.next(view);
    if (this.shown === `${tick} ${index}` && Object.keys(documents).length === 0) return;
    this.shown = `${tick} ${index}`;
    for (const frame of frames) this.socket.send(frame);
    this.send({ type: 'update', sequence: ++this.sequence, tick, index, documents });
  }

  /** A token bucket. */
  private spend(): boolean {
    const now = performance.now();
    this.allowance =
      Math.min(LIMITS.burst, this.allowance + ((now - this.allowedAt) / 1000) * LIMITS.messagesASecond) - 1;
    this.allowedAt = now;
    if (this.allowance < -LIMITS.burst) this.socket.terminate();
    else if (this.allowance < 0) this.expel(CLOSE.flooding, `more than ${LIMITS.messagesASecond} messages a second`);
    return this.isOpen;
  }

  private receive(message: ClientMessage | string): void {
    const { player } = this;
    if (typeof message === 'string') this.expel(CLOSE.malformed, message);
    else if (message.type === 'hello' && !player) this.greet(message.protocol, message.token);
    else if (message.type === 'hello' || !player) this.expel(CLOSE.malformed, 'hello comes first, and once');
    else if (message.type === 'ack')
      this.acknowledged = Math.max(this.acknowledged, Math.min(message.sequence, this.sequence));
    else if (message.type === 'subscribe') {
      const [unknown] = this.feed.subscribe(message.documents);
      if (unknown !== undefined) this.send({ type: 'error', reason: `there is no document "${unknown.slice(0, 64)}"` });
      [this.shown, this.hasSubscribed] = [undefined, true];
    } else {
      const { id, name, payload } = message;
      this.lobby.lastSenders.set(player, this);
      const answered = this.lobby.authority.submit({ player, id, name, payload });
      void answered.then((receipt) => this.send({ type: 'receipt', ...receipt }));
    }
  }

  private greet(protocol: number, token: string): void {
    const { authority, catalogue } = this.lobby;
    const player = authority.ledger.playerWith(token);
    if (protocol !== PROTOCOL)
      return this.expel(CLOSE.protocol, `this daemon speaks protocol ${PROTOCOL}, not ${protocol}`);
    if (!player) return this.expel(CLOSE.unauthorised, 'the token is wrong; use an address that the daemon printed');
    this.lobby.admit(player);
    this.player = player;
    const game = nameOf(authority.ledger.simulation.game);
    this.send({ type: 'welcome', protocol, game, player, documents: catalogue as Record<string, JsonObject> });
  }
}
