/** Prose that instructs the model instead of describing: an observation, never an accusation. */
export interface Flag {
  flag: string;
  /** The text that it was found in, such as `description`. */
  where: string;
  /** The matched words, and their UTF-16 offset in that text. */
  text: string;
  index: number;
}
