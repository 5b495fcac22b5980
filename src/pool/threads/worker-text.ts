/**
 * browser-worker.ts and all that it imports, as one script. scripts/build-browser.js fills it in. It stays empty in our
 * own pages, which are bundled from the source and always have the worker's file.
 */
export const WORKER_TEXT: string = '';
