/** What shows before the first game. */
import { defineAsset } from '../../../host/game/asset.ts';
import type { Scene } from '../../../host/game/game.ts';
import { planet } from '../../../planet/planet.ts';
import { remembered, toSvg } from '../art/facets.ts';
import { skyArt } from '../art/sky.ts';

const marsArt = remembered(() =>
  defineAsset({ svg: toSvg('<circle r="1" fill="#a4553a"/>'), definition: planet({ preset: 'mars' }) }),
);

export function titleScene(time: number): Scene {
  const still = [0, 0, 0] as const;
  return {
    rows: [
      {
        id: 0,
        kind: 'planet',
        position: [34, -3, 0],
        velocity: still,
        heading: time / 40,
        radius: 36,
        asset: marsArt(),
      },
      { id: 1, kind: 'star', position: [-900, 500, 500], light: { color: '#fff1d6', intensity: 2.8 } },
    ],
    assets: [skyArt()],
  };
}
