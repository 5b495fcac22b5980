/** What workers load for `terrella caves`. The build bundles it together with their script. */
export { JOBS } from '../export/caves/jobs.ts';
