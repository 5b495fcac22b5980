/** `terrella/three`: planets and caves in a three.js scene. */
export { BodySystem, type BodyStats } from '../three/body-system.ts';
export { CaveView, type CaveViewOptions, type CaveViewStats } from '../three/cave-view.ts';
export type { BodyFocus, BodyOptions, BodySystemOptions } from '../three/options.ts';
export type { BodyHit, BodyPoint } from '../three/queries.ts';
export type { Renderer, VectorLike } from '../three/arguments.ts';
