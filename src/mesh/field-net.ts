/** The quickest way from a field to a mesh: the net of its samples as it comes, with no search for the true surface. */
import { perform, WHOLE } from '../field/work.ts';
import { during, readRecord } from '../input/record.ts';
import { fieldOf, type Body } from './body.ts';
import { faceWeightedNormals } from './normals.ts';
import { sampleGrid } from './sample-grid.ts';
import { checkSize, netOf, SURFACE_NETS_PARAMETERS, type Net, type SurfaceNetsOptions } from './surface-nets.ts';

export type MeshFieldOptions = Omit<SurfaceNetsOptions, 'samples' | 'iso'>;

const { size, origin, cellSize } = SURFACE_NETS_PARAMETERS;
const PARAMETERS = { size, origin, cellSize };

/**
 * What `surfaceNets` and `faceWeightedNormals` give for the field's samples on a grid, at full detail. Blocks that
 * are proven to hold no surface are not sampled.
 */
export function meshField(body: Body, options: MeshFieldOptions): Net & { readonly normals: Float32Array } {
  return during('meshField', () => {
    const grid = readRecord(PARAMETERS, options);
    checkSize(grid.size);
    const samples = perform(sampleGrid(fieldOf(body), grid, 0, WHOLE));
    const net = netOf({ ...grid, samples, iso: 0 });
    return { ...net, normals: faceWeightedNormals(net) };
  });
}
