import { describe, expect, test } from 'vitest';
import { Pacer } from '../../src/host/simulation/pacer.ts';
import { hosted, joined } from '../support/daemon.js';
import tally from '../support/tally.js';

async function paused(game = tally) {
  const host = await hosted(game);
  const owner = await joined(host);
  const { tick } = await owner.perform('simulation.rate', { rate: 0 });
  return { host, owner, tick };
}

test('a step while paused is one step, and leaves the requested rate alone', async () => {
  const { owner, tick } = await paused();
  await owner.perform('simulation.step');
  await owner.perform('note', { text: 'later' });
  expect(owner.documents.clock).toMatchObject({ tick: tick + 1, requested: 0, effective: 0 });
  await owner.send('simulation.rate', { rate: 1 });
  expect(await owner.send('simulation.step')).toMatchObject({
    accepted: false,
    reason: expect.stringContaining('pause'),
  });
});

test('an attention fact stops a batch at its very step, and resume goes on at the requested rate', async () => {
  const { host, owner, tick } = await paused();
  const guest = await joined(host, 1);
  const heard = [owner, guest].map((client) => new Promise((resolve) => client.on('interrupted', resolve)));
  await owner.send('alarm', { after: 100, fact: { kind: 'dull' } });
  await owner.send('alarm', { after: 777, fact: { kind: 'bell', text: 'for the owner', player: 'p1' } });
  await owner.send('alarm', { after: 778, fact: { kind: 'echo' } });
  await owner.send('simulation.rate', { rate: 128 });
  const when = { type: 'simulation.interrupted', cause: 'bell', tick: tick + 777, time: (tick + 777) / 30 };
  expect(await Promise.all(heard)).toEqual([{ ...when, text: 'for the owner' }, when]);
  expect((await owner.perform('note', { text: 'after' })).tick).toBe(tick + 777);
  expect(owner.documents.clock).toMatchObject({ tick: tick + 777, requested: 128, effective: 0 });
  await owner.perform('simulation.resume');
  await owner.until(() => owner.documents.clock.interruption?.cause === 'echo');
  await owner.perform('simulation.step');
  expect(owner.documents.clock).toMatchObject({ tick: tick + 779, requested: 128 });
});

test('nothing interrupts at 1×', async () => {
  const { owner, tick } = await paused();
  await owner.send('alarm', { after: 1, fact: { kind: 'bell' } });
  await owner.send('simulation.rate', { rate: 1 });
  await owner.until(() => owner.tick > tick + 2);
  expect(owner.documents.clock.interruption).toBe(null);
});

test('a real-time game has no clock to set', async () => {
  const owner = await joined(await hosted({ ...tally, realTime: true }));
  expect((await owner.send('simulation.rate', { rate: 2 })).reason).toMatch('unknown operation');
});

describe('against a made-up wall clock', () => {
  function run(rate, millisecondsAStep, milliseconds) {
    let [now, steps, longest] = [0, 0, 0];
    const pacer = new Pacer({ rate: () => rate, step: () => ((now += millisecondsAStep), steps++) }, () => now);
    while (now < milliseconds) {
      const start = now;
      const wait = pacer.advance();
      longest = Math.max(longest, now - start);
      now += Math.ceil(wait);
    }
    return { held: steps / 30 / (now / 1000), effective: pacer.effective, longest };
  }

  test.each([0.5, 1, 128])('%f× is held when steps are cheap', (rate) => {
    expect(run(rate, 0.01, 10_000)).toMatchObject({ held: expect.closeTo(rate, 1), effective: rate });
  });

  test('the effective rate is what is really held, and messages wait no more than a slice', () => {
    // A step of 1 ms allows 1,000 a second.
    const held = expect.closeTo(1000 / 30, 0);
    expect(run(128, 1, 5000)).toEqual({ held, effective: held, longest: 8 });
    expect(run(128, 1, 500).effective).toEqual(held);
  });
});
