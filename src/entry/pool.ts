/** `terrella/pool`: building on workers, in Node and in browsers. */
export type { BuildControl, PoolOptions } from '../pool/options.ts';
export { createPool, type Pool } from '../pool/pool.ts';
