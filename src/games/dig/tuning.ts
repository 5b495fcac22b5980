/** Lengths are in metres. */
export const STRATA = ['crystal', 'tunnels', 'flooded', 'maze'] as const;

export const FLYER = {
  radius: 0.45,
  /** In metres a second. */
  speed: 7,
  /** The share of the gap to the wanted velocity that closes each second. */
  agility: 6,
  /** In radians a second. */
  turning: 2.4,
  /** How far above the floor, and from one another, flyers start. */
  hover: 1.6,
  apart: 2.5,
};

export const TOOL = {
  reach: 9,
  radius: 1.6,
  /** Steps between two uses. */
  cooldown: 6,
  recallCooldown: 60,
  mostEdits: 100_000,
};

export const PLAYER_COLORS = ['#ffb547', '#5fd4ff', '#ff6b8b', '#9be564', '#c792ff', '#f4f1de'];
