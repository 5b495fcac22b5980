import type { Command } from 'commander';
import { POOL_PARAMETERS, readWorkers } from '../pool/options.ts';
import { jsonOption, redisOption, report, valueOption } from './terminal/options.ts';

async function run({ redis, workers, json }: { redis: string; workers?: number; json?: boolean }): Promise<void> {
  const { startWorker } = await import('../bake/worker.ts');
  const threads = readWorkers({ workers });
  const worker = await startWorker(redis, threads, {
    onBaked({ definition }, failure) {
      const { seed } = (definition ?? {}) as { seed?: number };
      console.error(failure === undefined ? `Baked seed ${seed}` : `Seed ${seed} failed: ${failure}`);
    },
    onConnection: (isUp) => console.error(isUp ? 'Redis is back' : 'Redis is gone; waiting for it'),
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void worker.dispose());
  report({ json }, { redis: worker.place, workers: threads }, [
    `Taking up to ${threads} jobs at once from ${worker.place}. Press Ctrl+C to stop.`,
  ]);
}

export function addWorkerCommand(program: Command): void {
  program
    .command('worker')
    .description('Run the jobs of `terrella bake --redis`, until it is stopped')
    .addOption(redisOption('The Redis to take jobs from').makeOptionMandatory())
    .addOption(valueOption('--workers <N>', POOL_PARAMETERS.workers))
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  terrella worker --redis redis://127.0.0.1:6379')
    .action(run);
}
