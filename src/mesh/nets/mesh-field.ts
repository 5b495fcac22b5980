/** The quickest way from a field to a mesh: plain surface nets on its samples, with no projection onto the surface. */
import { perform, WHOLE } from '../../field/program/work.ts';
import { withErrorContext, readRecord } from '../../input/record.ts';
import { fieldOf, type Body } from '../body/request.ts';
import { evenGrid } from './grid.ts';
import { faceWeightedNormals } from './normals.ts';
import { samplesWork } from './sample-grid.ts';
import {
  checkSize,
  netOf,
  SURFACE_NETS_PARAMETERS as GRID,
  type Net,
  type SurfaceNetsOptions,
} from './surface-nets.ts';

export type MeshFieldOptions = Omit<SurfaceNetsOptions, 'samples' | 'iso'>;

const PARAMETERS = { size: GRID.size, origin: GRID.origin, cellSize: GRID.cellSize };

/**
 * What `surfaceNets` and `faceWeightedNormals` give for the field's samples on a grid, at full detail. Blocks that
 * are proven to hold no surface are not sampled.
 */
export function meshField(body: Body, options: MeshFieldOptions): Net & { readonly normals: Float32Array } {
  return withErrorContext('meshField', () => {
    const { size, origin, cellSize } = readRecord(PARAMETERS, options);
    checkSize(size);
    const { samples } = perform(samplesWork(fieldOf(body), evenGrid(size, origin, cellSize), 0, WHOLE));
    const net = netOf({ samples, size, iso: 0, origin, cellSize });
    return Object.assign(net, { normals: faceWeightedNormals(net) });
  });
}
