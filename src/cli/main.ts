#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { InputError } from '../input/error.ts';
import { addBakeCommand } from './bake.ts';
import { addCavesCommand } from './caves.ts';
import { addExploreCommand } from './explore.ts';
import { addGalaxyCommand } from './galaxy.ts';
import { addInitCommand } from './init.ts';
import { addPlanetCommand } from './planet.ts';
import { addServeCommand } from './serve.ts';
import { addShaderCommand } from './shader.ts';
import { addSheetCommand } from './sheet.ts';
import { addWorkerCommand } from './worker.ts';

const EXIT = { success: 0, failure: 1, badInput: 2 };

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

const program = new Command('terrella')
  .description('Procedural planets, caves and galaxies from a seed.')
  .version(version)
  .addHelpText('after', '\nExample:\n  terrella planet europa --seed 7\n  terrella caves tunnels crystal')
  .configureOutput({ outputError: (message, write) => write(message.replace(/^error:/, 'terrella:')) })
  .exitOverride();

for (const addCommand of [
  addPlanetCommand,
  addCavesCommand,
  addGalaxyCommand,
  addInitCommand,
  addSheetCommand,
  addShaderCommand,
  addBakeCommand,
  addWorkerCommand,
  addExploreCommand,
  addServeCommand,
])
  addCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.badInput;
  } else {
    console.error(`terrella: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.failure;
  }
}
