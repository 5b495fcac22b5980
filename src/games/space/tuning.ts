/** Lengths are in zone units, and times in seconds. Ships' own figures are in the galaxy's catalogue. */
export const FLIGHT = {
  /** A ship's solid radius over its length. */
  girth: 0.6,
  /** What thrusters give sideways and backward, as a share of the drive. */
  thrusters: 0.6,
  /** The fraction of its drive that a pilot plans to brake with. The rest is held in reserve against gravity. */
  braking: 0.35,
  /** The share of the gap to the wanted velocity that a pilot tries to close each second. */
  eagerness: 3,
  /** The room that a pilot leaves around a body, and around a ship. */
  bodyBerth: 9,
  shipBerth: 3,
  /** The distance from the goal, and the speed, below which a ship has arrived. */
  arrival: 5,
  arrivalSpeed: 8,
  /** How far from the edge of what it visits a ship stops, and a patrol turns for its next stop. */
  standOff: 14,
  patrolStandOff: 45,
  patrolPace: 0.55,
  /** A collision that changes speed by more than `harmless` does this damage for each unit over. */
  harmless: 12,
  impactDamage: 1.2,
};

export const COMBAT = {
  sensors: 400,
  /** A chase ends at this distance. */
  disengage: 560,
  /** Steps between two looks for an enemy. */
  scanSteps: 10,
  /** The share of its shortest weapon's range at which a ship circles its enemy, and of its top speed. */
  circle: 0.6,
  circlePace: 0.3,
  /** The share of a hit that counts when no player fired it: on a player, and on others, so that battles last. */
  mercy: 0.4,
  skirmish: 0.2,
  /** Shares of a hull's heat capacity: where it is at risk, and where jammed weapons clear. */
  hot: 0.75,
  cool: 0.4,
  /** How far from a sun's surface it heats a ship, and by how much a second at the surface. */
  corona: 30,
  coronaHeat: 70,
  /** Damage a second at full heat in a corona. */
  burning: 8,
  blastSeconds: 0.7,
};

/** A faction attacks those whom it regards below these, by the zone's security level from 0 to 3. */
export const TOLERANCE = {
  owner: [-0.55, -0.55, -0.35, -0.15],
  visitor: [-0.25, -0.45, -0.65, -0.85],
  /** What a hit on a ship that was minding its own business costs a player in standing. */
  offence: 0.08,
};

export const TRADE = {
  startingCredits: 300,
  orePrice: 12,
  /** For each point of damage. */
  repairPrice: 1,
  /** The share of its price that an old part fetches. */
  tradeIn: 0.5,
  /** For each point of a destroyed hull's health. */
  bounty: 1.5,
  /** A wreck drops its cargo, and this share of its hull's mass as scrap. */
  scrap: 0.4,
  pickupReach: 9,
};

export const MINING = { depositsInBelt: 3, depositRadius: 5, ore: 60 };

export const LOG_LINES = 5;
