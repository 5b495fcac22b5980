// Which back ends of machine code should run here. The system's own list of the processor's flags decides.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

function hasKoffi() {
  try {
    return Boolean(createRequire(import.meta.url)('koffi'));
  } catch {
    return false;
  }
}

const canCall = process.platform === 'linux' && process.arch === 'x64' && hasKoffi();
const flags = canCall ? /^flags\s*:(.*)$/m.exec(readFileSync('/proc/cpuinfo', 'utf8'))[1].split(' ') : [];

/** Fastest first. */
export const NATIVE_NAMES = [flags.includes('avx512f') && 'avx512', flags.includes('avx2') && 'avx2'].filter(Boolean);
