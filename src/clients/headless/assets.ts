import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Variant } from '../../contract/documents.ts';

/** Fetches a variant and checks its hash. Web Crypto is not used, since a page served over a LAN has none. */
export async function fetchVariant(
  page: URL,
  token: string,
  { hash, size }: Variant,
): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(new URL(`assets/${hash}`, page), { headers: { Authorization: `Bearer ${token}` } });
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!response.ok) throw new Error(`asset ${hash} is missing (status ${response.status})`);
  if (bytes.length !== size || bytesToHex(sha256(bytes)) !== hash)
    throw new Error(`asset ${hash} does not match its hash`);
  return bytes;
}
