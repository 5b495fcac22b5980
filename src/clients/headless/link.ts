/** A WebSocket that sends the handshake, keeps within the daemon's rate limit, and reconnects when it drops. */
import { openSocket } from '#socket';
import { CLOSE, LIMITS, PROTOCOL } from '../../contract/limits.ts';
import type { ClientMessage, ServerMessage } from '../../contract/messages.ts';

export interface LinkListener {
  onMessage(message: ServerMessage | ArrayBuffer): void;
  /** With an error, the link has closed for good. Without one, it is reconnecting. */
  onDrop(error?: Error): void;
}

const FINAL: readonly number[] = Object.values(CLOSE);
/** In milliseconds. */
const FIRST_WAIT = 50;
const LONGEST_WAIT = 2000;
/** Use only half the allowed burst, since the network may bunch messages together. */
const BURST = LIMITS.burst / 2;
const A_MILLISECOND = (LIMITS.messagesASecond * 0.95) / 1000;

export class Link {
  private readonly url: string;
  private readonly token: string;
  private readonly listener: LinkListener;
  private readonly retries: boolean;
  private socket?: WebSocket;
  private timer?: ReturnType<typeof setTimeout>;
  private outbox: string[] = [];
  private allowance = BURST;
  private allowedAt = 0;
  private wait?: number;
  private lastReason?: string;

  constructor(page: URL, token: string, retries: boolean, listener: LinkListener) {
    this.url = new URL('socket', page).href.replace(/^http/, 'ws');
    this.token = token;
    this.retries = retries;
    this.listener = listener;
    this.open();
  }

  /** Messages are dropped while the link is down. An ack skips the queue. */
  send(message: ClientMessage): void {
    if (this.socket?.readyState !== 1) return;
    this.outbox[message.type === 'ack' ? 'unshift' : 'push'](JSON.stringify(message));
    this.drain();
  }

  close(): void {
    clearTimeout(this.timer);
    const { socket } = this;
    this.socket = undefined;
    socket?.close();
  }

  private drain(): void {
    const now = performance.now();
    this.allowance = Math.min(BURST, this.allowance + (now - this.allowedAt) * A_MILLISECOND);
    this.allowedAt = now;
    for (const text of this.outbox.splice(0, Math.floor(this.allowance))) {
      this.allowance--;
      this.socket?.send(text);
    }
    clearTimeout(this.timer);
    if (this.outbox.length > 0) this.timer = setTimeout(() => this.drain(), 1 / A_MILLISECOND);
  }

  private open(): void {
    const socket = (this.socket = openSocket(this.url));
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.send({ type: 'hello', protocol: PROTOCOL, token: this.token });
    socket.onerror = (event) => (this.lastReason = (event as ErrorEvent).message);
    socket.onclose = ({ code }) => socket === this.socket && this.dropped(code);
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (socket !== this.socket) return;
      const message = typeof data === 'string' ? (JSON.parse(data) as ServerMessage) : data;
      this.lastReason = 'type' in message && message.type === 'error' ? message.reason : undefined;
      // A welcome does not reset the backoff, so a daemon that welcomes and then disconnects is retried ever less
      // often.
      if ('type' in message && message.type === 'welcome') this.wait ??= FIRST_WAIT;
      if ('type' in message && message.type === 'update') this.wait = FIRST_WAIT;
      this.listener.onMessage(message);
    };
  }

  private dropped(code: number): void {
    clearTimeout(this.timer);
    this.outbox = [];
    // A daemon that never answered is more likely a wrong address than a restart.
    if (this.wait === undefined || !this.retries || FINAL.includes(code)) {
      return this.listener.onDrop(new Error(`${this.url} is closed: ${this.lastReason || `code ${code}`}`));
    }
    this.timer = setTimeout(() => this.open(), this.wait);
    this.wait = Math.min(this.wait * 2, LONGEST_WAIT);
    this.listener.onDrop();
  }
}
