/** Saves what a view shows, in the files that the commands and the Open button read. */
import { assetWork } from '../../export/asset.ts';
import type { ExportOptions } from '../../export/options.ts';
import type { Body } from '../../mesh/body/request.ts';
import type { Pool } from '../../pool/pool.ts';
import { create } from '../page/page.ts';

function download(name: string, contents: Uint8Array | string, type: string): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type }));
  Object.assign(create('a'), { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadDefinition(stem: string, defined: { toJSON(): object }): void {
  download(`${stem}.json`, `${JSON.stringify(defined, undefined, 2)}\n`, 'application/json');
}

export async function downloadGlb(stem: string, body: Body, options: ExportOptions, pool: Pool): Promise<void> {
  const { levels, seas, embedded } = await pool.run(assetWork(body, options));
  const { encodeGlb } = await import('../../export/gltf/glb.ts');
  download(`${stem}.glb`, await encodeGlb({ levels, seas, extras: { terrella: embedded } }, 1), 'model/gltf-binary');
}
