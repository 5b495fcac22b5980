#!/bin/sh
# From a sheet of moons to a game-ready asset. Run it in a project that has Terrella installed.
set -e

# Look at moons.png, and pick a seed.
npx terrella sheet moon --seeds 1..6 -o out/moons.png
npx terrella init moon --seed 5 --force -o out/my-moon.json

# Edit the definition. Any editor will do, and its $schema gives completion.
node -e "
  const moon = JSON.parse(fs.readFileSync('out/my-moon.json'));
  moon.craters.fresh = 0.4;
  moon.palette.mid = '#b59f8a';
  fs.writeFileSync('out/my-moon.json', JSON.stringify(moon, null, 2));
"

npx terrella planet out/my-moon.json --grid 27 --patch 1 --radius 500 --maps 512 --lods 2 --collider -o out/my-moon.glb
