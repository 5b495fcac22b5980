/** `terrella/galaxy`: maps of linked zones, and the systems, stations and ships inside them. */
export { CATALOGUE } from '../galaxy/catalogue.ts';
export { galaxy, type GalaxyOptions } from '../galaxy/galaxy.ts';
export type { Body, Faction, Galaxy, Loadout, MapZone, Orbit, Ship, Station, Zone } from '../galaxy/types.ts';
export { storeZones, zoneOf } from '../galaxy/zone.ts';
export { orbitPositions } from '../galaxy/zone/orbits.ts';
export { InputError } from '../input/error.ts';
