import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { loadDefinition } from 'terrella';
import { galaxy, galaxySvg, loadGalaxy, storeZones, zoneOf } from 'terrella/galaxy';
import { describe, expect, test } from 'vitest';
import { galaxySchema } from '../../src/galaxy/file/parameters.ts';
import { workspace } from '../support/command.js';
import { hashOf as hashOfBytes } from '../support/points.js';

const text = readFileSync(new URL('../samples/galaxy-1.json', import.meta.url), 'utf8');
const sample = loadGalaxy(text);
const stored = sample.entrance;
const rocky = sample.zones[stored].contents.bodies.findIndex((body) => body.planet);
const hashOf = (value) => hashOfBytes(JSON.stringify(value));

function edited(change) {
  const file = JSON.parse(text);
  change(file, file.zones[stored].contents);
  return file;
}

describe('a galaxy file', () => {
  test('of format 1 loses nothing, and its zones keep their bits. This hash never changes', () => {
    expect({ ...sample, $schema: JSON.parse(text).$schema }).toEqual(JSON.parse(text));
    expect(hashOf(sample.zones.map(({ id }) => zoneOf(sample, id)))).toBe('1358d6e458df9df6');
  });

  test('comes back with the same bytes, stored zones and all', () => {
    const map = galaxy({ kind: 'sector', seed: 'orion', zones: 40 });
    const full = storeZones(map, [
      map.entrance,
      9,
      ...map.factions.map(({ home }) => home),
      map.zones.findIndex(({ boss }) => boss),
    ]);
    const loaded = loadGalaxy(JSON.stringify(full));
    expect(JSON.stringify(loaded)).toBe(JSON.stringify(full));
    expect(JSON.stringify(zoneOf(loaded, 9))).toBe(JSON.stringify(zoneOf(map, 9)));
    expect(() => (loaded.zones[9].contents.bodies[0].mass = 1)).toThrow(TypeError);
  });

  test('that lists no zones is generated', () => {
    const short = loadGalaxy('{ "kind": "Sector", "seed": "7", "settings": { "zones": 40 } }');
    expect(short).toEqual(galaxy({ kind: 'sector', seed: 7, zones: 40 }));
  });

  test('is obeyed: an edited body stays edited, and a new link is a new exit at both ends', () => {
    const map = loadGalaxy(
      edited((file, { bodies }) => {
        bodies[rocky].planet.seed = 'mine';
        file.links.push([31, stored]);
      }),
    );
    expect(zoneOf(map, stored).bodies[rocky].planet.seed).toBe('mine');
    const leads = (world, from, to) => zoneOf(world, from).exits.some((exit) => exit.to === to);
    expect([leads(sample, 31, stored), leads(map, 31, stored), leads(map, stored, 31)]).toEqual([false, true, true]);
  });

  test.each(
    Object.entries({
      'a byte-order mark': Buffer.from(`\uFEFF${text}`),
      'UTF-16': Buffer.from(`\uFEFF${text}`, 'utf16le'),
      'CRLF, comments and trailing commas': text.replaceAll('\n', ' // note\r\n').replaceAll('false}', 'false,}'),
      'quoted numbers': text.replace(/(?<=[:[,] ?)(-?\d[\d.e-]*)(?=[,\]}\n])/g, '"$1"'),
      capitals: text.replace(/"\w+":|"(sector|planet|sun|pulse)"/g, (name) => name.toUpperCase()),
    }),
  )('with %s reads as the clean one does', (_, variant) => {
    expect(variant).not.toEqual(text);
    expect(loadGalaxy(variant)).toEqual(sample);
  });

  test('refuses a stored body without a seed by its line, its zone and its place', () => {
    const lost = `"seed":${sample.zones[stored].contents.bodies[rocky].planet.seed},`;
    const line = text.split('\n').findIndex((row) => row.includes(lost)) + 1;
    expect(() => loadGalaxy(text.replace(lost, ''))).toThrow(
      `line ${line}: in "${sample.zones[stored].name}", zones[${stored}].contents.bodies[${rocky}].planet.seed is missing`,
    );
  });

  test.each([
    ['format is 2, but this Terrella reads formats up to 1', (file) => Object.assign(file, { format: 2, nebulae: [] })],
    ['unknown key "ownr" in zones[4]; did you mean "owner"?', (file) => (file.zones[4].ownr = 1)],
    ['zones[4].seed is missing', (file) => delete file.zones[4].seed],
    ['zones[4].id is 5; expected 4', (file) => file.zones.splice(4, 1)],
    ['zones[4].name repeats zones[2].name', (file) => (file.zones[4].name = file.zones[2].name)],
    ['zones[4].owner is 40; expected a faction', (file) => (file.zones[4].owner = 40)],
    ['entrance is 32; expected a zone, from 0 to 31', (file) => (file.entrance = 32)],
    ['links[0][1] is 99; expected a zone', (file) => (file.links[0][1] = 99)],
    ['links[1] repeats links[0]', (file) => (file.links[1] = file.links[0].toReversed())],
    ['cannot be reached from the entrance', (file) => (file.links = file.links.filter((link) => !link.includes(9)))],
    ['since relations are mutual', (file) => (file.factions[0].relations[1] = 1)],
    ['expected a list, or a count in "settings"', (file) => (file.zones = 50)],
    ['orbits[1].parent is 1; expected an earlier orbit', (_, { orbits }) => (orbits[1].parent = 1)],
    ['bodies[0].orbit is 999; expected an orbit', (_, { bodies }) => (bodies[0].orbit = 999)],
    ['stations[0].host is 0; expected the index of a rocky body', (_, { stations }) => (stations[0].host = 0)],
    ['did you mean "cutter"?', (_, { player }) => (player.loadout.hull = 'cuter')],
  ])('is refused with: %s', (message, change) => expect(() => loadGalaxy(edited(change))).toThrow(message));

  test.each(['kind', 'seed', 'settings'])('that lists its zones is refused with no %s', (key) => {
    expect(() => loadGalaxy(edited((file) => delete file[key]))).toThrow(`${key} is missing`);
  });

  test('is sent to its own loader by the other', () => {
    expect(() => loadDefinition(text)).toThrow('this is a galaxy; open it with loadGalaxy');
  });

  test('matches its schema, and a misspelt one does not', () => {
    const isValid = new Ajv().compile(galaxySchema());
    expect([JSON.parse(text), edited((file) => (file.zones[0].ownr = 1))].map((file) => isValid(file))).toEqual([
      true,
      false,
    ]);
  });
});

describe('the map as SVG', () => {
  test('shows every name, link, territory and landmark, and lists the factions', () => {
    const [picture, legend] = galaxySvg(sample).split('id="legend"');
    const count = (kind) => picture.split(`class="${kind}"`).length - 1;
    expect(['entrance', 'exit', 'boss', 'home', 'territory', 'zone'].map(count)).toEqual([1, 1, 3, 3, 3, 32 - 8]);
    expect(/class="links" d="([^"]*)"/.exec(picture)[1].match(/M/g)).toHaveLength(sample.links.length);
    expect(sample.zones.filter(({ name }) => !picture.includes(`>${name}</text>`))).toEqual([]);
    expect(sample.factions.filter(({ color }) => !legend.includes(color))).toEqual([]);
  });

  test('keeps an edited name as text, and survives zones that share one place', () => {
    const file = edited(({ zones }) => {
      zones[0].name = '<b>&\u0001';
      for (const zone of zones) zone.position = [5, 5];
    });
    const svg = galaxySvg(loadGalaxy(file));
    expect(svg).toContain('>&#60;b&#62;&#38; </text>');
    expect(svg).not.toMatch(/NaN|Infinity/);
  });
});

describe('terrella galaxy', () => {
  test.each(['tutorial', 'sector'])('writes the same bytes for a %s in separate processes', (kind) => {
    const { run, read, list } = workspace();
    const result = JSON.parse(run(`galaxy ${kind} --seed -7 --store entrance,5,40 -o out/a.json --json`).stdout);
    const here = galaxy({ kind, seed: -7 });
    expect(list().map((name) => name.replace('\\', '/'))).toEqual(['out', 'out/a.json', 'out/a.svg']);
    expect(result).toMatchObject({ json: 'out/a.json', kind, zones: here.zones.length, entrance: here.entrance });
    const written = { ...JSON.parse(read('out/a.json')), $schema: undefined };
    expect(hashOf(written)).toBe(hashOf(storeZones(here, [here.entrance, 5, 40])));
    expect(hashOf(read('out/a.svg').toString())).toBe(hashOf(galaxySvg(here)));
  });

  test('redraws a file without replacing it, and refuses bad input in one line with no output', () => {
    const { run, write, list } = workspace();
    write('mine.json', text);
    const { status, stderr } = run('galaxy mine.json --seed 2 -o other.json');
    const message = 'mine.json: seed cannot be set for a galaxy that lists its zones';
    expect([status, stderr.trim().split('\n')]).toEqual([2, [expect.stringContaining(message)]]);
    expect(run('galaxy mine.json').stdout).toContain('a sector of 32 zones');
    expect(list()).toEqual(['mine-rebuilt.json', 'mine-rebuilt.svg', 'mine.json']);
  });
});
