/** What a page knows beyond the daemon's documents, and the meaning of values, conditions and actions. */
import type { Action, Condition, Send, Value } from '../../contract/actions.ts';
import { isJsonList, isJsonObject, memberOf, valueAt, type Json } from '../../contract/json.ts';
import type { Binding, Vector3 } from '../../contract/values.ts';
import { capitalised, wordsOf } from '../../contract/words.ts';
import { messageOf } from '../../input/error.ts';
import { directionOf, type Look } from '../../math/look.ts';
import type { Client, PlacedRow } from '../headless/client.ts';

export interface Pointer {
  /** Absent where the ray does not meet y = 0. */
  readonly position?: Vector3;
  readonly direction: Vector3;
}

export interface Shell {
  /** Whether the on-screen controls are shown, which need a free pointer. */
  readonly showsPad: boolean;
  /** Something that the surface may show has changed. */
  changed(): void;
  show(surface: string): void;
  warn(text: string): void;
}

export interface Order {
  readonly operation: string;
  readonly payload?: Json;
}

export type Actions = Action | readonly Action[];

export function listOf<Item>(given: Item | readonly Item[]): readonly Item[] {
  return Array.isArray(given) ? (given as readonly Item[]) : [given as Item];
}

export class Session {
  readonly client: Client;
  readonly shell: Shell;
  readonly locals = new Map<string, Json | undefined>();
  /** Values of `KeyboardEvent.code`. */
  held = new Set<string>();
  look: Look = { yaw: 0, pitch: 0 };
  pointer?: Pointer;
  isOnline = true;
  selection?: { readonly scene: string; readonly id: number };

  constructor(client: Client, shell: Shell) {
    this.client = client;
    this.shell = shell;
  }

  get selected(): PlacedRow | undefined {
    const { selection } = this;
    return selection && this.client.rows(selection.scene).find(({ id }) => id === selection.id);
  }

  select(selection: Session['selection']): void {
    this.selection = selection;
    this.shell.changed();
  }

  bound({ document, path }: Binding): Json | undefined {
    return valueAt(memberOf(this.client.documents, document), path);
  }

  read(value: Value | undefined, item?: Json): Json | undefined {
    if (typeof value !== 'object' || value === null) return value;
    if ('document' in value) return this.bound(value);
    if ('item' in value) return valueAt(item, value.item);
    if ('selected' in value) return valueAt(this.selected, value.selected);
    if ('local' in value) return this.locals.get(value.local);
    if ('pointer' in value) return this.pointer?.[value.pointer];
    if ('look' in value) return value.look === 'direction' ? directionOf(this.look) : this.look[value.look];
    const isHeld = (codes: readonly string[] = []): number => +codes.some((code) => this.held.has(code));
    return isHeld(value.held) - isHeld(value.against);
  }

  /** An absent condition counts as true. */
  holds(condition: Condition | undefined, item?: Json): boolean {
    if (!condition) return true;
    const value = this.read(condition.value, item) ?? null;
    const isSomething = isJsonList(value) ? value.length > 0 : Boolean(value);
    const isMet =
      (condition.equals === undefined ? isSomething : value === condition.equals) !== Boolean(condition.not);
    return isMet && (condition.and ?? []).every((other) => this.holds(other, item));
  }

  /** Returns undefined if `send` names no operation, or needs a world position and the pointer is not over one. */
  orderOf(send: Send, item?: Json): Order | undefined {
    const operation = this.read(send.operation, item);
    if (typeof operation !== 'string') return undefined;
    if (!send.payload) return { operation, payload: this.read(send.payloadFrom, item) };
    const entries = Object.entries<Value>(send.payload);
    if (entries.some(([, value]) => isJsonObject(value) && 'pointer' in value && !this.read(value))) return undefined;
    return { operation, payload: Object.fromEntries(entries.map(([name, value]) => [name, this.read(value, item)])) };
  }

  mayRun(actions: Actions, item?: Json): boolean {
    return listOf(actions).every((action) => {
      const operation = 'operation' in action && this.read(action.operation, item);
      if (typeof operation !== 'string') return true;
      return this.isOnline && memberOf(this.client.documents.operations, operation) !== undefined;
    });
  }

  /** `isRepeat` marks the second half of a double click, whose rejection only means that the first has worked. */
  run(actions: Actions | undefined, item?: Json, isRepeat = false): void {
    for (const action of listOf(actions ?? [])) {
      if ('set' in action) this.locals.set(action.set, this.read(action.to, item));
      else if ('toggle' in action) this.locals.set(action.toggle, !this.locals.get(action.toggle));
      else if ('surface' in action) this.shell.show(action.surface);
      else this.send(this.orderOf(action, item), isRepeat);
    }
    this.shell.changed();
  }

  /** Nothing is queued while offline, since the player may no longer want it by the time that it arrives. */
  send(order: Order | undefined, isRepeat = false): void {
    if (!order) return;
    if (!this.isOnline) return this.shell.warn('There is no connection, so that was not done');
    this.client.send(order.operation, order.payload).then(
      ({ accepted, reason = `${wordsOf(order.operation)} was rejected`, notice = reason }) =>
        accepted || isRepeat || this.shell.warn(capitalised(notice)),
      (error: unknown) => this.client.failure ?? this.shell.warn(messageOf(error)),
    );
  }
}
