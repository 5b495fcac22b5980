/** The last pass of a picture: lights each sample of a raster, and averages them into pixels. */
import { srgbByteEncoder } from '../../math/srgb.ts';
import type { Matrix3 } from '../../math/vector.ts';
import type { ShownMesh } from '../gltf/meshes.ts';
import type { Image } from '../image.ts';
import { Cursor } from './cursor.ts';
import { addBackground, Lighting } from './lighting.ts';
import { lookOf } from './look.ts';
import type { Band, Raster } from './raster.ts';
import type { Shadows } from './shadows.ts';

export interface Shading {
  readonly ground: ShownMesh;
  /** In the raster, its vertices and triangles come after the ground's. */
  readonly sea?: ShownMesh;
  readonly raster: Raster;
  readonly shadows: Shadows;
  readonly axes: Matrix3;
  /** It is written to. Its width divides the raster's. */
  readonly image: Image;
}

export function shadeBand({ ground, sea, raster, shadows, axes, image }: Shading, band: Band): void {
  const [lighting, cursor, toByte] = [new Lighting(axes), new Cursor(raster), srgbByteEncoder()];
  const look = lookOf(ground, 0);
  const seaLook = sea ? lookOf(sea, ground.positions.length / 3) : look;
  const groundCorners = ground.indices.length;
  const samples = (raster.pixels / image.width) | 0;
  /** The red, green and blue of one row of pixels. */
  const sums = new Float64Array(3 * image.width);

  const addRow = (row: number): void => {
    for (let at = 0, column = 0; at < sums.length; at += 3) {
      for (let sample = 0; sample < samples; sample++) {
        if (!cursor.moveTo(column++, row)) {
          addBackground(sums, at);
          continue;
        }
        const isSea = cursor.triangle >= groundCorners;
        if (isSea) seaLook(cursor, lighting.normal, lighting.color);
        else look(cursor, lighting.normal, lighting.color);
        lighting.addTo(sums, at, cursor, shadows, isSea);
      }
    }
  };
  const develop = (bytes: Uint8Array): void => {
    for (let at = 0; at < sums.length; at++) bytes[at] = toByte(sums[at] / (samples * samples));
    sums.fill(0);
  };

  const [top, bottom] = band(image.height);
  // The middle rows come first. They take every path through the code, so V8 need optimise it only once.
  for (let count = 0, rows = bottom - top; count < rows; count++) {
    const row = top + ((count + (rows >> 1)) % rows);
    for (let sample = 0; sample < samples; sample++) addRow(samples * row + sample);
    develop(image.data.subarray(row * sums.length));
  }
}
