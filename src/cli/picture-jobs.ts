/** What workers load to help with a picture. The build bundles it together with their script. */
import type { Image } from '../export/image.ts';
import { runBand, type Pass } from '../export/preview/passes.ts';
import { encodePng } from '../export/preview/png.ts';

export const JOBS = {
  start: (): void => {},
  band: (_: unknown, { pass, band, bands }: { pass: Pass; band: number; bands: number }): void =>
    runBand(pass, band, bands),
  png: (_: unknown, image: Image): Uint8Array => encodePng(image),
};
