// Printed WGSL against the limits in section 2.4 of its specification, which Chromium does not enforce and Safari does.
import { planet } from 'terrella';
import { toShader } from 'terrella/export';
import { describe, expect, test } from 'vitest';
import { DIALECTS } from '../../src/kernel/backends/dialects.ts';
import { embedUniforms } from '../../src/kernel/backends/embedded-uniforms.ts';
import { printRoutine } from '../../src/kernel/backends/text-emitter.ts';
import { packUniforms, readUniforms } from '../../src/kernel/language/uniforms.ts';
import { trace } from '../../src/kernel/language/values.ts';
import { directions } from '../support/points.js';
import { compareGradients, expectAgreement, LACKS_WEBGPU, openDevice, runShader } from '../support/webgpu.js';

function crateredMoon(count) {
  const craters = directions(count, 2).map((direction, index) => ({ direction, radius: 0.03 + index / 4000 }));
  return planet({ preset: 'moon', seed: 7, placed: { craters } });
}

function expectWithinLimits(source) {
  const lengths = [...source.matchAll(/array<\w+, (\d+)>/g)].map(([, length]) => Number(length));
  expect(lengths.length).toBeGreaterThan(0);
  expect(Math.max(...lengths)).toBeLessThanOrEqual(2047);
  // The 8,192 private bytes are shared with every other field in the shader, and with the user's own code.
  expect(source).not.toMatch('var<private>');
}

test.each([0, 128, 256])('a moon with %i placed craters is within the limits', (count) => {
  expectWithinLimits(toShader(crateredMoon(count), { language: 'wgsl' }));
});

describe.skipIf(LACKS_WEBGPU)('on WebGPU', () => {
  async function run(source, statement, { count, length, input }) {
    const { device } = await openDevice();
    const code = `${source}
      @group(0) @binding(0) var<storage, read_write> found: array<vec4f>;
      @group(0) @binding(1) var<storage> points: array<vec4f>;
      @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
        let p = points[id.x].xyz;
        found[id.x] = ${statement};
      }`;
    return runShader(device, code, { count, length, inputs: [Float32Array.from(input)] }).finally(() =>
      device.destroy(),
    );
  }

  test('a moon with 256 placed craters is what the CPU gives', async () => {
    const [{ field }, points] = [crateredMoon(256), directions(2048)];
    const input = points.flatMap((point) => [...point, 0]);
    const found = await run(toShader(field, { language: 'wgsl' }), 'field_gradient(p)', {
      count: 2048,
      length: 8192,
      input,
    });
    expectAgreement(compareGradients(found, field.sampleGradient(points.flat())), 2048);
  });

  test('long, nested and empty tables are read whole, and an infinite word compiles', async () => {
    const layout = { long: ['f32'], nested: [{ inner: ['f32'] }], empty: ['f32'], endless: 'f32' };
    const long = Array.from({ length: 2101 }, (_, index) => index);
    const nested = [[1, 2, 3], [], [10], [100, 200]].map((inner) => ({ inner }));
    const words = packUniforms([layout], [{ long, nested, empty: [], endless: Infinity }]);
    const routine = trace('sums', ['f32'], ([zero]) => {
      const { long, nested, empty, endless } = readUniforms(layout, 0);
      const sum = (table, start) => table.fold(start, (total, word) => total.add(word));
      return [sum(long, zero), nested.fold(zero, (total, { inner }) => sum(inner, total)), sum(empty, zero), endless];
    });
    const dialect = DIALECTS.wgsl;
    const { word, declarations } = embedUniforms([routine], words, { dialect, prefix: 'words' });
    const { text, name } = printRoutine(routine, { dialect, prefix: 'test', word });
    const source = `${declarations()}\n${text}
      fn sums(zero: f32) -> vec4f { let all = ${name}(zero); return vec4f(all.r0, all.r1, all.r2, 0); }`;
    expectWithinLimits(source);
    const found = await run(source, 'sums(p.x)', { count: 64, length: 256, input: Array(256).fill(0) });
    expect([...found.subarray(0, 3)]).toEqual([(2100 * 2101) / 2, 316, 0]);
  });
});
