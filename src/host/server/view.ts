/** What one player may see at one moment. Each part is computed lazily. */
import type { z } from 'zod';
import * as builtin from '../../contract/documents.ts';
import { fields } from '../../contract/fields.ts';
import { encodeFrame } from '../../contract/frame.ts';
import type { Json } from '../../contract/json.ts';
import { rows, type Row } from '../../contract/rows.ts';
import { toJsonSchema } from '../../contract/schema.ts';
import { surfaces } from '../../contract/surfaces.ts';
import type { Asset } from '../game/asset.ts';
import type { Context, Game, Scene, SceneRow } from '../game/game.ts';
import type { Authority } from '../simulation/authority.ts';
import { NO_PAYLOAD } from '../simulation/payload.ts';
import { playerIn, type Simulation } from '../simulation/simulation.ts';

export const ROWS = 'rows/';
const FIELDS = 'fields/';

/** Every document of a game, with its schema. */
export function schemasOf(game: Game): Map<string, z.ZodType> {
  const { clock, players, operations, assets } = builtin;
  const schemas = new Map<string, z.ZodType>(Object.entries({ clock, players, operations, surfaces, assets }));
  for (const scene in game.scenes) schemas.set(ROWS + scene, rows).set(FIELDS + scene, fields);
  for (const [name, { schema }] of Object.entries(game.documents ?? {})) schemas.set(name, schema);
  return schemas;
}

function coldPart(row: SceneRow): Row {
  const cold: Partial<Record<keyof SceneRow, unknown>> = { ...row };
  cold.asset = row.asset?.key;
  if (row.velocity) cold.position = cold.heading = cold.pitch = cold.velocity = undefined;
  return cold as Row;
}

export class View {
  private readonly authority: Authority;
  private readonly simulation: Simulation<Game>;
  private readonly context: Context;
  private readonly scenes = new Map<string, Scene>();

  constructor(authority: Authority, player: string) {
    this.authority = authority;
    this.simulation = authority.ledger.simulation;
    this.context = this.simulation.contextOf(player);
  }

  /** While this is defined and stays the same, so does the document. */
  revision(name: string): Json | undefined {
    if (name === 'surfaces') return 0;
    if (name === 'operations') return this.simulation.keepsClock(this.context.player.id);
    return this.simulation.game.documents?.[name]?.revision?.(this.simulation.session.state, this.context);
  }

  /** Any document except `assets`, which depends on the scenes that a client follows. */
  document(name: string): unknown {
    const { game, session } = this.simulation;
    const { player } = this.context;
    if (name === 'clock') return this.authority.clockFor(player.id);
    if (name === 'players')
      return {
        you: player,
        all: session.seats.map((seat) => ({ ...playerIn(seat), present: seat.present })),
      };
    if (name === 'operations') return this.operations();
    if (name === 'surfaces') return game.surfaces;
    if (name.startsWith(FIELDS)) return this.scene(name.slice(FIELDS.length)).fields ?? {};
    if (!name.startsWith(ROWS)) return game.documents?.[name].read(session.state, this.context) ?? null;
    return Object.fromEntries(this.rowsOf(name.slice(ROWS.length)).map((row) => [row.id, coldPart(row)]));
  }

  frame(scene: string): Uint8Array {
    const moving = this.rowsOf(scene).filter((row) => row.velocity);
    const column = (width: number, read: (row: SceneRow) => readonly number[]): Float32Array => {
      const values = new Float32Array(moving.length * width);
      moving.forEach((row, i) => values.set(read(row), i * width));
      return values;
    };
    return encodeFrame({
      scene,
      tick: this.context.tick,
      ids: Uint32Array.from(moving, (row) => row.id),
      positions: column(3, (row) => row.position),
      headings: column(2, (row) => [row.heading ?? 0, row.pitch ?? 0]),
      velocities: column(3, (row) => row.velocity ?? []),
    });
  }

  assets(scene: string): Asset[] {
    return [...(this.scene(scene).assets ?? []), ...this.rowsOf(scene).flatMap((row) => row.asset ?? [])];
  }

  private rowsOf(scene: string): readonly SceneRow[] {
    return this.scene(scene).rows ?? [];
  }

  private scene(name: string): Scene {
    const { game, session } = this.simulation;
    const scene = this.scenes.get(name) ?? game.scenes?.[name](session.state, this.context) ?? {};
    this.scenes.set(name, scene);
    return scene;
  }

  private operations(): builtin.Operations {
    const allowed = [...this.simulation.operations].filter(([name]) =>
      this.simulation.maySend(this.context.player.id, name),
    );
    return Object.fromEntries(
      allowed.map(([name, { description = '', payload = NO_PAYLOAD }]) => [
        name,
        { description, payload: toJsonSchema(payload) },
      ]),
    );
  }
}
