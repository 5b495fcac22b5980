import fc from 'fast-check';
import { InputError } from 'terrella';
import { expect, test } from 'vitest';
import { changed, nested, readAddress, withoutRefused, writeAddress } from '../../src/explorer/state/address.ts';

const read = (hash) => readAddress(hash, (error) => expect.fail(error.message));

test('any seed survives the URL, beside lists and nulls', () => {
  const seeds = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('null', '[1', 'a+b&c=d#%2C'));
  fc.assert(
    fc.property(seeds, (seed) => {
      const address = new Map(
        Object.entries({ seed, 'noise.seed': seed, climate: null, 'placed.pads': [{ direction: [0, -1.5, 1] }] }),
      );
      expect(read(new URL(writeAddress(address), 'http://127.0.0.1/').hash)).toEqual(address);
    }),
  );
});

test('a group and its members replace each other', () => {
  const address = read('#climate.drop=3&climate.lapse=4&climates=5');
  const airless = changed(address, { climate: null });
  expect(nested(airless)).toEqual({ climate: null, climates: '5' });
  expect(nested(changed(airless, { 'climate.drop': 1, climates: undefined }))).toEqual({ climate: { drop: 1 } });
});

test('one member of a group that was given whole can change, in any letter case, and the rest stay', () => {
  const address = read('#Relief={"Gain":0.3,"octaves":3,"frequency":2}&climate={}');
  expect(nested(changed(address, { 'relief.gain': 0.5, 'relief.octaves': 4 }))).toEqual({
    Relief: { gain: 0.5, octaves: 4, frequency: 2 },
    climate: {},
  });
  expect([...withoutRefused(address, new InputError('no', ['relief', 'gain'])).keys()]).toEqual([
    'Relief.octaves',
    'Relief.frequency',
    'climate',
  ]);
});

test('only the refused value is dropped, or all of them if it cannot be found', () => {
  const address = read('#seed=2&Relief.gain=9&relief.octaves=3&edits=[1]');
  const keptAfter = (path) => [...withoutRefused(address, new InputError('no', path)).keys()];
  expect(keptAfter(['relief', 'gain'])).toEqual(['seed', 'relief.octaves', 'edits']);
  expect(keptAfter(['edits', 0, 'radius'])).toEqual(['seed', 'Relief.gain', 'relief.octaves']);
  expect(keptAfter(['other'])).toEqual([]);
});

test('a key named __proto__ stays a key', () => {
  expect(Object.keys(nested(read('#__proto__.grid=1')))).toEqual(['__proto__']);
  expect({}.grid).toBeUndefined();
});
