/** How a flyer looks: a ball with a lens, in a ring of its player's colour. */
import { toGlb } from '../../export/gltf/glb.ts';
import { union } from '../../field/nodes/booleans.ts';
import { capsule, sphere, torus } from '../../field/nodes/shapes.ts';
import { defineAsset, type Asset } from '../../host/game/asset.ts';
import { linearColor } from '../../math/srgb.ts';
import { vectorAt } from '../../math/vector.ts';
import { buildBody } from '../../mesh/body/body.ts';

const [SHELL, LENS] = ['#d9dee6', '#16202e'];
const [BALL, RING] = [0.6, 0.88];

function drawFromAbove(color: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-4 -4 8 8">
<radialGradient id="beam" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="4"><stop stop-color="${color}" stop-opacity=".7"/><stop offset="1" stop-color="${color}" stop-opacity="0"/></radialGradient>
<path d="M0 0L3.5-1.9A4 4 0 0 1 3.5 1.9Z" fill="url(#beam)"/>
<circle r="${RING}" fill="${LENS}" stroke="${color}" stroke-width=".26"/><circle r="${BALL}" fill="${SHELL}"/><circle cx=".36" r=".24" fill="${LENS}"/></svg>`;
}

export function makeDrones(colors: readonly string[]): Promise<Asset[]> {
  const struts = capsule({ from: [0, 0, -RING], to: [0, 0, RING], radius: 0.1 });
  const lens = sphere({ radius: 0.32, center: [0.38, 0.14, 0] });
  const shape = union(sphere({ radius: BALL }), lens, struts, torus({ radius: RING, tube: 0.12 }), { blend: 0.04 });
  const mesh = buildBody(shape, { grid: 40, patch: 1 });
  return Promise.all(
    colors.map(async (color) => {
      const painted = new Float32Array(mesh.positions.length);
      const [shell, glass, ring] = [SHELL, LENS, color].map(linearColor);
      const toLens = lens.sample(mesh.positions);
      toLens.forEach((distance, i) => {
        const [x, , z] = vectorAt(mesh.positions, i);
        painted.set(distance < 0.012 ? glass : x * x + z * z > 0.55 ? ring : shell, 3 * i);
      });
      return defineAsset({ svg: drawFromAbove(color), gltf: await toGlb({ ...mesh, colors: painted }) });
    }),
  );
}
