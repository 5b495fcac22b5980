/** `terrella/client`: a headless client of any daemon, for Node and browsers. */
export {
  connect,
  type Client,
  type ClientEvents,
  type ConnectOptions,
  type PlacedRow,
} from '../clients/headless/client.ts';
export type { Clock, Manifest, Operations, Players } from '../contract/documents.ts';
export type { Frame } from '../contract/frame.ts';
export type { Json } from '../contract/json.ts';
export type { Receipt } from '../contract/messages.ts';
export { InputError } from '../input/error.ts';
