/** One step of the game: every zone that holds a player, and then what passes between zones. */
import type { Fact, Step } from '../../../host/game/game.ts';
import { FACT_KINDS, type FactKind } from '../facts.ts';
import type { Mover, Physics } from '../physics.ts';
import { copyMotion, galaxyOf, landmarkIn, placeOf } from '../places.ts';
import { craftIn, isDocked, type Craft, type Run, type SpaceState } from '../state.ts';
import { FLIGHT } from '../tuning.ts';
import { clearWrecks, hurt, pickUp } from './damage.ts';
import { fitOf } from './fit.ts';
import { aimPlayer, chooseEnemy } from './hostility.ts';
import { obey, patrol } from './orders.ts';
import { seatOf, transit } from './run.ts';
import { scan } from './sensors.ts';
import { face, gravityAt, steer, steerByHand } from './steering.ts';
import type { Edition, Turn } from './turn.ts';
import { flyShots, workWeapons } from './weapons.ts';

/** A ship as physics sees it, under thrust and gravity. Returns undefined for one that has just docked. */
function moverOf(turn: Turn, ship: Craft): Mover | undefined {
  const course = ship.role === 'player' ? obey(turn, ship) : patrol(turn, ship);
  if (isDocked(ship)) return undefined;
  const { x, y, vx, vy, radius, order } = ship;
  const gravity = gravityAt(turn.place, ship);
  const { thrust, turn: rudder } = order.kind === 'helm' ? order : { thrust: 0, turn: 0 };
  const push = course ? steer(turn, ship, course, gravity) : steerByHand(ship, thrust, rudder, turn.seconds);
  return { x, y, vx, vy, radius, mass: fitOf(ship).hull.mass, ax: push.x + gravity.x, ay: push.y + gravity.y };
}

function moveShips(turn: Turn): void {
  const [ships, movers]: [Craft[], Mover[]] = [[], []];
  for (const craft of turn.zone.crafts) {
    const mover = craft.role === 'turret' ? undefined : moverOf(turn, craft);
    if (!mover) continue;
    ships.push(craft);
    movers.push(mover);
  }
  turn.physics.advance(movers, turn.place.bodies, turn.seconds).forEach((motion, index) => {
    copyMotion(ships[index], motion);
    const excess = motion.impact - FLIGHT.harmless;
    if (excess > 0)
      hurt(turn, ships[index], FLIGHT.impactDamage * excess, 'A collision has damaged the hull', 'a collision');
  });
}

/** Turrets and docked ships go where their station's orbit takes them. */
function carry({ zone, place, seconds }: Turn, craft: Craft): void {
  if (craft.order.kind === 'docked') copyMotion(craft, landmarkIn(place, craft.order.target) ?? craft);
  if (craft.role !== 'turret') return;
  copyMotion(craft, place.points[place.zone.turrets[craft.index].orbit]);
  const enemy = craftIn(zone, craft.enemy);
  if (enemy) face(craft, enemy.x - craft.x, enemy.y - craft.y, seconds);
}

function stepZone(turn: Turn): void {
  const { run, zone } = turn;
  for (const craft of zone.crafts) {
    carry(turn, craft);
    if (!isDocked(craft)) (craft.role === 'player' ? aimPlayer : chooseEnemy)(turn, craft);
  }
  moveShips(turn);
  for (const craft of zone.crafts) workWeapons(turn, craft);
  flyShots(turn);
  clearWrecks(turn);
  for (const craft of zone.crafts) {
    if (craft.pilot === null || isDocked(craft)) continue;
    pickUp(turn, craft);
    scan(turn, craft, run.pilots[craft.pilot]);
  }
}

function depart(turn: Turn): void {
  const { run } = turn;
  for (const { ship, wormhole } of turn.departures) {
    if (ship.pilot === null || ship.health <= 0) continue;
    const { id } = transit(turn, ship, wormhole);
    Object.assign(run.pilots[ship.pilot], { zone: id, contacts: [] });
    if (id === galaxyOf(run).exit) run.outcome ??= 'won';
    turn.tell(ship, 'wormholeTransit', `Arrived in ${galaxyOf(run).zones[id].name}`);
  }
}

export function stepRun(state: SpaceState, run: Run, physics: Physics, edition: Edition, step: Step): void {
  const { players, seconds, report } = step;
  const facts: (Fact & { readonly kind: FactKind })[] = [];
  const tell: Turn['tell'] = ({ pilot: player }, kind, text) => {
    if (player === null) return;
    facts.push({ kind, text, player });
    edition.note(run.pilots[player], text, kind);
  };
  const occupied = new Set(Object.values(run.pilots).map(({ zone }) => zone));
  const turns = [...occupied].map((id): Turn => {
    const zone = run.zones[id];
    zone.age++;
    return { run, zone, place: placeOf(run, zone), edition, players, seconds, physics, tell, departures: [] };
  });
  turns.forEach(stepZone);
  turns.forEach(depart);

  const hasShip = (player: string): boolean => seatOf(run, player)?.ship !== undefined;
  const isShipLost = facts.some(({ kind, player }) => kind === 'destruction' && !hasShip(player ?? ''));
  if (isShipLost && run.outcome === null && !players.some(({ id }) => hasShip(id))) {
    run.outcome = 'lost';
    facts.push({ kind: 'runFailure', text: 'The run has failed' });
  }
  state.tutorialPassed ||= run.kind === 'tutorial' && run.outcome === 'won';
  facts.sort((a, b) => FACT_KINDS.indexOf(a.kind) - FACT_KINDS.indexOf(b.kind)).forEach(report);
}
