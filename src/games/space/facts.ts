/**
 * The events that a player may want to stop the clock for, most serious first. The most serious of a step's facts is
 * reported as the cause.
 */
export const FACTS = {
  runFailure: 'Run failure',
  destruction: 'Destruction',
  damage: 'Damage',
  wormholeTransit: 'Wormhole transit',
  docking: 'Docking',
  pickup: 'Pickup',
  weaponFailure: 'Weapon failure',
  thermalRisk: 'Thermal risk',
  failedOrder: 'Failed order',
  targeted: 'Being targeted',
  contact: 'Contact',
  weaponReady: 'Weapon ready',
  arrival: 'Arrival',
  resourceFound: 'Resource found',
} as const;

export type FactKind = keyof typeof FACTS;

export const FACT_KINDS = Object.keys(FACTS) as [FactKind, ...FactKind[]];
