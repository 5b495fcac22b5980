// Node has no WebSocket of its own before version 22.
import NodeSocket from 'ws';

export const openSocket = (url: string): WebSocket => new NodeSocket(url) as unknown as WebSocket;
