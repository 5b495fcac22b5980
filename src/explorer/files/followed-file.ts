/** What `terrella explore FILE` says of its file, in the `Terrella-File` header. The body is the file's first bytes. */
export interface FollowedFile {
  /** As it was given to the command. */
  readonly path: string;
  /** Changes whenever the file does. */
  readonly version: string;
  /** Of the whole file, in bytes. */
  readonly size?: number;
  /** Why it cannot be read. */
  readonly error?: string;
}
