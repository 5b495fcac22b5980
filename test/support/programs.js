// The programs that tests need and npm cannot install. scripts/system-packages.js reads this too.
import { statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

/** For each: the commands it goes by, its Debian package, and the tests that need it. */
export const SYSTEM_PROGRAMS = {
  chromium: {
    commands: ['chromium', 'chromium-browser', 'google-chrome'],
    debian: 'chromium',
    tests: 'the browser tests',
  },
  firefox: {
    commands: ['firefox-esr', 'firefox'],
    debian: 'firefox-esr',
    tests: 'the tests in Firefox',
  },
  // Dawn needs the Vulkan loader, which is a library. This package brings it, with a command to know it by.
  vulkan: {
    commands: ['vulkaninfo'],
    debian: 'vulkan-tools',
    tests: 'the tests of WebGPU in Node',
  },
  glslang: {
    commands: ['glslangValidator'],
    debian: 'glslang-tools',
    tests: 'the tests of HLSL',
  },
};

function isProgram(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Its full path, if it is on PATH. */
export function findProgram(name) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const ending = process.platform === 'win32' ? '.exe' : '';
  return SYSTEM_PROGRAMS[name].commands
    .flatMap((command) => folders.map((folder) => resolve(folder, command + ending)))
    .find(isProgram);
}

/** For `skipIf`. Under CI=true nothing is skipped, so a test fails for want of its program. */
export function lacks(name) {
  return process.env.CI !== 'true' && !findProgram(name);
}
