/** What the rules are handed for one zone in one step. */
import type { FactKind } from '../facts.ts';
import type { Physics } from '../physics.ts';
import type { Landmark, Place } from '../places.ts';
import type { Craft, Run, ZoneState } from '../state.ts';

export interface Locale {
  readonly run: Run;
  readonly zone: ZoneState;
  readonly place: Place;
}

export interface Turn extends Locale {
  readonly seconds: number;
  readonly physics: Physics;
  /** Reports a fact to a craft's player. For any other craft it does nothing. */
  readonly tell: (craft: Craft, kind: FactKind, text: string) => void;
  /** The ships that enter a wormhole. They move once every zone has had its step. */
  readonly departures: { readonly ship: Craft; readonly wormhole: Landmark }[];
}
