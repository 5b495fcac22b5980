/** The shader that writes a texture of patch points. */
import type { Printed } from '../kernel/backends/text-emitter.ts';
import { PATCH_SIZES } from '../mesh/body/patches.ts';
import { WORKGROUP } from './pipelines.ts';

/** A point is three texels side by side: position, normal and colour. A body starts on a row of its own. */
export const TEXELS_PER_POINT = 3;
export const POINTS_PER_ROW = 256;

/** For each body of a dispatch: its first row, then the address of its uniforms at each patch size. */
export const JOB_WORDS = 1 + PATCH_SIZES.length;

const TEXEL = `vec2<u32>(${TEXELS_PER_POINT}u * (point % ${POINTS_PER_ROW}u), row + point / ${POINTS_PER_ROW}u)`;

/** The kernel is that of `SURFACE`. A direction's w is the index of its patch size in `PATCH_SIZES`. */
export function fillShader({ text, name }: Printed): string {
  return `${text}

@group(0) @binding(1) var<storage> directions: array<vec4f>;
@group(0) @binding(2) var points: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(${WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let point = id.x;
  if (point >= arrayLength(&directions)) { return; }
  let direction = directions[point];
  let row = words[${JOB_WORDS} * id.y];
  base = i32(words[${JOB_WORDS} * id.y + 1 + u32(direction.w)]);
  let found = ${name}(direction.x, direction.y, direction.z);
  let texel = ${TEXEL};
  textureStore(points, texel, vec4f(found.r0, found.r1, found.r2, 1));
  textureStore(points, texel + vec2u(1, 0), vec4f(found.r3, found.r4, found.r5, 0));
  textureStore(points, texel + vec2u(2, 0), vec4f(found.r6, found.r7, found.r8, found.r9));
}`;
}
