/** `terrella/galaxy`: maps of linked zones, and the systems, stations and ships inside them. */
export { CATALOGUE, type Loadout } from '../galaxy/catalogue.ts';
export { loadGalaxy } from '../galaxy/file/load.ts';
export { galaxy, type GalaxyOptions } from '../galaxy/galaxy.ts';
export { galaxySvg } from '../galaxy/picture/svg.ts';
export type { Body, Faction, Galaxy, MapZone, Orbit, Ship, Station, Zone } from '../galaxy/types.ts';
export { storeZones, zoneOf } from '../galaxy/zone.ts';
export { orbitPositions } from '../galaxy/zone/orbits.ts';
export { InputError } from '../input/error.ts';
