// Writes a first planet, and says what to try next.
import { spawnSync } from 'node:child_process';

const args = ['dist/cli/main.js', 'planet', 'mars', '--patch', '8', '-o', 'out/mars.glb', ...process.argv.slice(2)];
const { status } = spawnSync(process.execPath, args, { stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);

console.log(`
Open the picture, or drop the GLB into Blender or any glTF viewer. Then try:

  npx terrella planet europa --seed 7 -o out/europa.glb     another preset
  npx terrella sheet moon --seeds 1..12 -o out/moons.png    many seeds at a glance
  npx terrella init io -o out/io.json                       every parameter, to edit
  npx terrella --help`);
