/** Rows of sRGB bytes, three to a pixel, from the top. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}
