/** Opens the images that a definition file names. */
import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { checkImageBytes, readNamedImage } from '../../export/reading/read-image.ts';
import type { Grid } from '../../field/image/grid.ts';
import type { OpenImage } from '../../field/image/source.ts';
import { InputError } from '../../input/error.ts';
import { explainFileError, fileSize, readStart } from './output.ts';

/** Where a path leads once every link is followed, which must be inside the folder. */
function resolveInside(folder: string, path: string): string {
  try {
    const target = realpathSync(path);
    const route = relative(realpathSync(folder), target);
    if (route.split(sep)[0] !== '..' && !isAbsolute(route)) return target;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOOP') throw new InputError('it is a link that leads to itself');
    throw explainFileError(error, `cannot read ${path}`);
  }
  throw new InputError("a link leads it outside the definition's folder; copy the image into that folder");
}

/** Each image is read once, however many nodes or seeds ask for it. `onOpen` is told of its path first. */
export function imagesBeside(definition: string, onOpen?: (path: string) => void): OpenImage {
  const [folder, opened] = [dirname(definition), new Map<string, Grid>()];
  return (name, options) => {
    onOpen?.(join(folder, name));
    const path = resolveInside(folder, join(folder, name));
    const key = JSON.stringify([path, options]);
    const grid = opened.get(key) ?? readNamedImage(name, readStart(path, checkImageBytes(fileSize(path))), options);
    opened.set(key, grid);
    return grid;
  };
}
