/** The entry point of a baking thread. */
import { CaveWorld } from '../caves/world.ts';
import { readDefinition } from '../definition/load.ts';
import { exportCaves } from '../export/caves/files.ts';
import { exportBody } from '../export/files.ts';
import { LOD_ENDINGS, type Files, type Job } from './job.ts';

export default async function bake({ definition, options }: Job): Promise<Files> {
  const subject = readDefinition(definition);
  if (subject instanceof CaveWorld) {
    const { glb, png } = await exportCaves(subject, options);
    return { '.glb': glb, '.png': png };
  }
  const { glb, png, lodFiles = [], maps } = await exportBody(subject, options);
  return {
    '.glb': glb,
    '.png': png,
    ...Object.fromEntries(lodFiles.map((file, index) => [LOD_ENDINGS[index], file])),
    ...(maps && { '-color.png': maps.color, '-normal.png': maps.normal, '-height.png': maps.height }),
    ...(maps?.sea && { '-sea.png': maps.sea }),
  };
}
