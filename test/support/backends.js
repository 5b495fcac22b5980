// The back ends that this machine can run. The system's own list of the processor's flags decides which should.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { BACKENDS } from '../../src/kernel/backends/native/choose.ts';

function hasKoffi() {
  try {
    return Boolean(createRequire(import.meta.url).resolve('koffi'));
  } catch {
    return false;
  }
}

const canCall = process.platform === 'linux' && process.arch === 'x64' && hasKoffi();
const flags = canCall ? /^flags\s*:(.*)$/m.exec(readFileSync('/proc/cpuinfo', 'utf8'))[1].split(' ') : [];

export const NATIVE_NAMES = [flags.includes('avx512f') && 'avx512', flags.includes('avx2') && 'avx2'].filter(Boolean);
export const NATIVE = NATIVE_NAMES.map((name) => BACKENDS[name]());

/** Every back end that compiles, fastest first. */
export const COMPILERS = [...NATIVE, BACKENDS.wasm()];
