/** Turns an invitation into a token of one's own. */

/** In milliseconds: how long to go on asking a daemon that too many are asking. */
const PATIENCE = 180_000;
const TOO_MANY = 429;

export async function redeem(page: URL, invite: string): Promise<string> {
  for (const end = performance.now() + PATIENCE; ;) {
    const headers = { Authorization: `Bearer ${encodeURIComponent(invite)}` };
    const response = await fetch(new URL('invite', page), { method: 'POST', headers });
    const text = await response.text();
    if (response.ok) return (JSON.parse(text) as { token: string }).token;
    if (response.status !== TOO_MANY || performance.now() > end) throw new Error(text.trim());
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}
