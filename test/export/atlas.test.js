import { decode } from 'fast-png';
import { buildBody, planet } from 'terrella';
import { exportBody, toPng } from 'terrella/export';
import { mul, radial, simplex } from 'terrella/field';
import { beforeAll, expect, test } from 'vitest';
import { readGlb } from '../support/glb.js';
import {
  cross,
  degreesBetween,
  dot,
  largest,
  least,
  mean,
  minus,
  norm,
  plus,
  quantile,
  times,
  unit,
} from '../support/points.js';
import { itemAt, toSrgbByte, trianglesOf, viewer } from '../support/textures.js';

const LIGHT = { grid: 27, patch: 1, size: 64 };
const SHARES = [0.5, 0.3, 0.2];
const moon = planet({ preset: 'moon', seed: 4 });
const hills = radial(mul(simplex({ seed: 3, frequency: 1.5 }), 0.15));

async function textured(body, options) {
  const { glb, png } = await exportBody(body, { ...LIGHT, ...options });
  const [mesh] = (await readGlb(glb)).meshes;
  return { mesh, png, show: viewer(mesh), triangles: trianglesOf(mesh) };
}

let lunar, hilly;
beforeAll(async () => {
  [lunar, hilly] = [await textured(moon, { maps: 768 }), await textured(hills, { maps: 384 })];
}, 180_000);

const colorGap = (a, b) => largest(minus(a, b).map(Math.abs));

/** The two sides of each edge along which the atlas is cut, as pairs of vertices in the same order. */
function seams({ mesh, triangles }) {
  const key = (edge) => edge.map((vertex) => itemAt(mesh.positions, 3, vertex)).join();
  const edges = triangles.flatMap(([a, b, c]) => [
    [a, b],
    [b, c],
    [c, a],
  ]);
  const reversed = new Map(edges.map(([from, to]) => [key([to, from]), [to, from]]));
  return edges.map((edge) => [edge, reversed.get(key(edge))]).filter(([near, far]) => `${near}` !== `${far}`);
}

test('a textured mesh has no vertex colours to darken its texture, and its atlas suits block compression', () => {
  const { colors, material } = lunar.mesh;
  expect([colors, material.getBaseColorFactor(), material.getMetallicFactor()]).toEqual([undefined, [1, 1, 1, 1], 0]);
  expect(material.getBaseColorTexture().getSize()).toEqual([768, 512]);
});

test('the normal map gives back the field’s own normal in every triangle', () => {
  const shown = hilly.triangles.map((triangle) => hilly.show(triangle, SHARES));
  const ups = shown.map(({ position }) => unit(position));
  const depths = hills.sample(ups.flat());
  const gradients = hills.sampleGradient(ups.flatMap((up, at) => times(up, 1 - depths[at])));
  const angles = shown.map(({ normal }, at) => degreesBetween(normal, itemAt(gradients, 4, at).slice(0, 3)));
  expect(largest(angles)).toBeLessThan(0.6);
});

test('a planet’s textures agree with surfaceAt, and as well at the poles as anywhere', () => {
  const errors = lunar.triangles.map((triangle) => {
    const { position, color, normal } = lunar.show(triangle, SHARES);
    const ground = moon.surfaceAt(position);
    const y = unit(position)[1];
    return { y, color: colorGap(color, ground.color.map(toSrgbByte)), normal: degreesBetween(normal, ground.normal) };
  });
  for (const region of [errors, errors.filter(({ y }) => y > 0.97), errors.filter(({ y }) => y < -0.97)]) {
    expect(region.length).toBeGreaterThan(40);
    expect(
      quantile(
        region.map(({ color }) => color),
        0.5,
      ),
    ).toBeLessThan(3);
    expect(
      quantile(
        region.map(({ normal }) => normal),
        0.5,
      ),
    ).toBeLessThan(3);
  }
});

test('no triangle is pinched, mirrored or stretched across the atlas', () => {
  const { mesh, triangles } = lunar;
  const inTexels = (vertex) => [768 * mesh.uvs[2 * vertex], -512 * mesh.uvs[2 * vertex + 1], 0];
  const densities = triangles.flatMap((triangle) => {
    const flat = triangle.map(inTexels);
    const round = triangle.map((vertex) => unit(itemAt(mesh.positions, 3, vertex)));
    expect(cross(minus(flat[1], flat[0]), minus(flat[2], flat[0]))[2]).toBeGreaterThan(0);
    return [0, 1, 2].map((a) => norm(minus(flat[a], flat[(a + 1) % 3])) / norm(minus(round[a], round[(a + 1) % 3])));
  });
  expect(largest(densities) / least(densities)).toBeLessThan(1.4);
});

test('tangents are square to their normals, and point the way that u grows', () => {
  const { positions, normals, tangents, uvs } = hilly.mesh;
  const cosines = hilly.triangles.map(([a, b, c]) => {
    const [toB, toC] = [b, c].map((vertex) => minus(itemAt(positions, 3, vertex), itemAt(positions, 3, a)));
    const [[ub, vb], [uc, vc]] = [b, c].map((vertex) => minus(itemAt(uvs, 2, vertex), itemAt(uvs, 2, a)));
    const tangent = itemAt(tangents, 4, a).slice(0, 3);
    expect(Math.abs(dot(tangent, itemAt(normals, 3, a)))).toBeLessThan(1e-5);
    return dot(tangent, unit(times(plus(times(toB, vc), toC, -vb), ub * vc - uc * vb)));
  });
  expect(least(cosines)).toBeGreaterThan(0.7);
  expect(mean(cosines)).toBeGreaterThan(0.99);
});

test('the two sides of a seam look the same', () => {
  const gaps = (exported) =>
    seams(exported).map((sides) => {
      const [near, far] = sides.map((edge) => exported.show(edge, [0.4, 0.6]));
      return { color: colorGap(near.color, far.color), normal: degreesBetween(near.normal, far.normal) };
    });
  const [rough, smooth] = [gaps(lunar), gaps(hilly)];
  expect(Math.min(rough.length, smooth.length)).toBeGreaterThan(300);
  expect(mean(rough.map(({ color }) => color))).toBeLessThan(3);
  expect(largest(smooth.map(({ normal }) => normal))).toBeLessThan(0.6);
});

test('every chart has a gutter, so that mipmaps do not bleed from the next', () => {
  const margins = Array.from(lunar.mesh.uvs, (uv, at) => {
    const texels = (uv * (at % 2 ? 512 : 768)) % 256;
    return Math.min(texels, 256 - texels);
  });
  expect(least(margins)).toBeGreaterThan(3.99);
});

test('the picture of 5,000 textured triangles is much nearer to a fine mesh’s than vertex colours get', () => {
  const picture = (build) => decode(toPng(buildBody(moon, build), { size: LIGHT.size })).data;
  const fine = picture({ grid: 27, patch: 8, creases: false });
  const distance = (data) => mean(Array.from(data, (byte, at) => Math.abs(byte - fine[at])));
  expect(distance(decode(lunar.png).data)).toBeLessThan(0.5 * distance(picture({ grid: 27, patch: 1 })));
});
