/** The options for levels, the collider and compression, which `planet` and `bake` share. */
import type { Command } from 'commander';
import { COLLIDER_ERROR_SHARE, EXPORT_PARAMETERS } from '../../export/options.ts';
import { valueOption } from './options.ts';

export function addExportOptions(command: Command): Command {
  const { lods, lodFiles, collider, colliderError, compress } = EXPORT_PARAMETERS;
  const error = valueOption('--collider-error <METRES>', colliderError);
  error.description += ` (default: 1/${1 / COLLIDER_ERROR_SHARE} of its longest side)`;
  return command
    .addOption(valueOption('--lods <K>', lods))
    .option('--lod-files', lodFiles.meaning)
    .option('--no-lod-files', 'Keeps them as scenes of one rebuilt GLB')
    .option('--collider', collider.meaning)
    .option('--no-collider', 'Leaves it out of a rebuilt GLB')
    .addOption(error)
    .option('--compress', compress.meaning)
    .option('--no-compress', 'Rebuilds a compressed GLB as a plain one');
}
