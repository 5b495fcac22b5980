import { extname } from 'node:path';
import type { Command } from 'commander';
import { CaveWorld } from '../caves/world.ts';
import { SHADER_PARAMETERS, toShader, type ShaderOptions } from '../export/shader.ts';
import { InputError, refusal } from '../input/error.ts';
import { seed } from '../input/seed.ts';
import { checkOutput, writeFiles } from './files/output.ts';
import { jsonOption, report, valueOption } from './terminal/options.ts';
import { addSwitches, changesIn, NAMES_HELP, openSource, type Changes } from './files/source.ts';

interface Options extends Changes, ShaderOptions {
  readonly output?: string;
  readonly json?: boolean;
}

function run(argument: string, options: Options): void {
  const { language, name, footprint, color, output } = options;
  const body = openSource(argument).load(changesIn(options));
  if (body instanceof CaveWorld)
    throw new InputError('a cave world is endless, and has no shader; name a planet or a field');
  // Engines each have their own extensions for shaders, so any will do but those of its sources.
  if (output !== undefined && /(\.json|\.glb|[\\/])$/i.test(output))
    throw refusal(['--output'], output, 'the name of a source file, such as field.glsl or field.c');
  const file = output === undefined ? undefined : checkOutput(output, extname(output).toLowerCase());
  const source = toShader(body, { language, name, footprint, color });
  if (file === undefined) return report(options, { language, source }, [source.trimEnd()]);
  writeFiles(new Map([[file, source]]));
  report(options, { language, file }, [`Wrote ${file}`]);
}

export function addShaderCommand(program: Command): void {
  const command = program
    .command('shader')
    .description('Print a field as functions for its value and gradient, in a shading language, C or C#')
    .argument('<preset|file>', 'A preset, an archetype, a definition file or an exported GLB')
    .addOption(
      valueOption('--language <wgsl|glsl|hlsl|godot|c|csharp>', SHADER_PARAMETERS.language).makeOptionMandatory(),
    )
    .addOption(valueOption('--name <NAME>', SHADER_PARAMETERS.name))
    .addOption(valueOption('--footprint <SPACING>', SHADER_PARAMETERS.footprint))
    .option('--color', SHADER_PARAMETERS.color.meaning)
    .addOption(valueOption('--seed <S>', seed));
  addSwitches(command)
    .option('-o, --output <FILE>', 'Where to write it (default: standard output)')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `${NAMES_HELP}\n\nExample:\n  terrella shader mars --seed 7 --language glsl -o mars.glsl\n  terrella shader moon --language c --name moon --color -o moon.c`,
    )
    .action(run);
}
