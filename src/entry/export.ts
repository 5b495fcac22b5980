/** `terrella/export`: meshes as GLB and PNG bytes. */
export { toGlb, type GlbOptions } from '../export/glb.ts';
export type { PictureOptions } from '../export/picture.ts';
export { toPng } from '../export/png.ts';
