/** Hulls and turrets, in the colours of their owners. */
import type { HullName } from '../../../galaxy/catalogue.ts';
import {
  assetOf,
  laid,
  lathe,
  light,
  moved,
  paired,
  remembered,
  slab,
  solid,
  type Facet,
  type Paint,
} from './facets.ts';

export const [PLATE, STEEL, DARK] = ['#dfe5ee', '#8792a6', '#39414f'].map(solid);
export const GLASS = light('#8fe3ff');

/** A nacelle whose nozzle is at x, with its flame. */
// prettier-ignore
function engine(x: number, z: number, radius: number, length: number): Facet[] {
  const pod = lathe([[0, 0.7 * radius], [0.08, radius], [0.75 * length, radius], [length, 0]], 6, DARK, STEEL, STEEL);
  const core = lathe([[-3.2 * radius, 0], [0, 0.6 * radius]], 6, light('#eaf9ff'));
  const plume = lathe([[-6 * radius, 0], [-radius, 0.95 * radius], [0, 0.7 * radius]], 6, light('#3fb4ff70'));
  return moved(laid([...pod, ...core, ...plume]), [x, 0, z]);
}

// prettier-ignore
const canopy = (x: number, y: number, size: number): Facet[] =>
  moved(laid(lathe([[-size, 0], [-0.4 * size, 0.42 * size], [1.3 * size, 0]], 4, GLASS), 0.9), [x, y, 0]);

// prettier-ignore
const gun = (x: number, y: number, z: number, length: number): Facet[] =>
  moved(laid(lathe([[0, 0], [0, 0.05], [0.3 * length, 0.05], [0.35 * length, 0.025], [length, 0.025]], 4, DARK)), [x, y, z]);

// prettier-ignore
const HULLS: Readonly<Record<HullName, (livery: Paint) => Facet[]>> = {
  skiff: (livery) => [
    ...laid(lathe([[-0.6, 0], [-0.55, 0.2], [0.05, 0.22], [1, 0]], 6, DARK, PLATE, livery), 0.7),
    ...paired(slab([[0.25, 0.12], [-0.75, 0.7], [-0.5, 0.12]], [-0.03, 0.03], livery)),
    ...canopy(0.1, 0.12, 0.22),
    ...engine(-0.72, 0, 0.15, 0.4),
  ],
  cutter: (livery) => [
    ...laid(lathe([[-0.7, 0], [-0.65, 0.2], [-0.1, 0.25], [0.05, 0.235], [0.55, 0.14], [1, 0]], 6, DARK, PLATE, livery, PLATE, PLATE), 0.7),
    ...paired([
      ...slab([[0.25, 0.15], [-0.25, 0.62], [-0.6, 0.62], [-0.55, 0.15]], [-0.03, 0.02], PLATE),
      ...slab([[0.15, 0.66], [-0.55, 0.88], [-0.8, 0.84], [-0.6, 0.6], [-0.2, 0.6]], [-0.04, 0.05], livery),
      ...gun(0, 0, 0.46, 0.55),
      ...engine(-0.82, 0.27, 0.125, 0.7),
    ]),
    ...canopy(0.3, 0.11, 0.22),
  ],
  hauler: (livery) => [
    ...laid(lathe([[-0.8, 0.12], [0.45, 0.12], [0.5, 0.27], [0.8, 0.25], [1, 0.1], [1, 0]], 6, DARK, STEEL, PLATE, PLATE, STEEL), 0.8),
    ...[-0.62, -0.26, 0.1].flatMap((x, index) =>
      paired(slab([[x, 0.08], [x + 0.31, 0.08], [x + 0.31, 0.5], [x, 0.5]], [-0.16, 0.16], index === 1 ? PLATE : livery)),
    ),
    ...canopy(0.75, 0.15, 0.16),
    ...paired(engine(-0.98, 0.22, 0.14, 0.4)),
  ],
  frigate: (livery) => [
    ...laid(lathe([[-0.8, 0], [-0.78, 0.26], [-0.1, 0.32], [0.1, 0.24], [0.7, 0.17], [1, 0]], 6, DARK, PLATE, livery, PLATE, livery), 0.6),
    ...paired([
      ...slab([[0.55, 0.4], [0, 0.58], [-0.7, 0.55], [-0.6, 0.25], [0, 0.25]], [-0.07, 0.06], livery),
      ...gun(0.1, 0.09, 0.42, 0.7),
      ...engine(-0.92, 0.3, 0.12, 0.5),
    ]),
    ...slab([[-0.1, 0], [-0.25, 0.12], [-0.55, 0.12], [-0.55, -0.12], [-0.25, -0.12]], [0.1, 0.27], STEEL),
    ...canopy(-0.27, 0.26, 0.12),
  ],
  dreadnought: (livery) => [
    ...slab([[1, 0.06], [-0.6, 0.55], [-0.8, 0.4], [-0.8, -0.4], [-0.6, -0.55], [1, -0.06]], [-0.09, 0.06], DARK),
    ...laid(lathe([[-0.75, 0], [-0.7, 0.24], [-0.2, 0.26], [-0.1, 0.24], [0.85, 0.04]], 4, DARK, STEEL, livery, STEEL), 1),
    ...paired([
      ...slab([[0.6, 0.42], [-0.4, 0.78], [-0.85, 0.66], [-0.4, 0.48]], [-0.04, 0.1], livery),
      ...gun(-0.3, 0.12, 0.3, 0.6),
      ...gun(0.2, 0.1, 0.17, 0.6),
      ...engine(-0.95, 0.3, 0.11, 0.3),
    ]),
    ...canopy(-0.45, 0.2, 0.15),
    ...engine(-0.95, 0, 0.13, 0.3),
  ],
};

export const shipArt = remembered((hull: HullName, color: string) => assetOf(HULLS[hull](solid(color))));

// prettier-ignore
export const turretArt = remembered((color: string) => assetOf([
  ...lathe([[-0.6, 0], [-0.15, 0.8], [0, 0.8], [0.05, 0.55], [0.4, 0.4], [0.48, 0]], 6, DARK, STEEL, solid(color), PLATE, PLATE),
  ...paired(moved(laid(lathe([[0, 0.12], [0.9, 0.09], [0.9, 0]], 4, STEEL)), [0.3, 0.25, 0.18])),
]));
