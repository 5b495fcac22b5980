// A game for testing the host. Its state lists every note that it was sent, so a lost or doubled one shows.
import { defineAsset, defineGame, z } from 'terrella/host';

const dotOf = (player) => defineAsset({ svg: `<svg id="${player}"/>` });

export default defineGame({
  name: 'tally',
  init: ({ seed }) => ({ seed, notes: [], mixed: 0, alarms: [], failAt: -1, secrets: {} }),
  step(state, { tick, report }) {
    // It depends on the very step at which each note came.
    state.mixed = (Math.imul(state.mixed, 31) + state.notes.length + tick) | 0;
    if (tick === state.failAt) throw new Error('a slip in step');
    for (const alarm of state.alarms) if (alarm.tick === tick) report(alarm.fact);
  },
  attends: (_, { kind }) => kind !== 'dull',
  operations: {
    note: {
      payload: z.strictObject({ text: z.string() }),
      apply(state, { text }) {
        if (text === '') return 'a note cannot be empty';
        state.notes.push(text);
        if (text === 'slip') throw new Error('a slip in apply');
      },
    },
    alarm: {
      payload: z.object({ after: z.int(), fact: z.looseObject({}) }),
      apply: (state, { after, fact }, { tick }) => void state.alarms.push({ tick: tick + after, fact }),
    },
    fail: { ownerOnly: true, payload: z.int(), apply: (state, tick) => void (state.failAt = tick) },
    hide: { payload: z.string(), apply: (state, text, { player }) => void (state.secrets[player.id] = text) },
  },
  documents: {
    notes: { schema: z.array(z.string()), read: ({ notes }) => notes },
    secret: { schema: z.string(), read: ({ secrets }, { player }) => secrets[player.id] ?? '' },
  },
  scenes: {
    line: (_, { tick, player }) => ({
      rows: [
        { id: 7, kind: 'dot', position: [tick, 2, 3], heading: 0.5, velocity: [30, 0, 0], asset: dotOf(player.id) },
        { id: 9, kind: 'post', position: [4, 5, 6] },
      ],
    }),
  },
  surfaces: { main: { title: 'Tally', root: { type: 'text', text: { document: 'notes', path: '/0' } } } },
});
