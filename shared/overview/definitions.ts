/** Definitions and instructions, as the host is predicted to send them. `bytes` and `tokens` go up front. */
export interface Definitions {
  bytes: number;
  tokens: number;
  /** Once the model has asked for every deferred tool. */
  loaded_tokens: number;
  deferred_tools: number;
  switched_off_tools: number;
}

/** One listing in one host. The total includes the server's instructions. */
export interface SentListing {
  total: Definitions;
  tools: [name: string, Definitions][];
  sampled: boolean;
}

/** Null if none is known. */
export function sumDefinitions(parts: Definitions[]): Definitions | null {
  if (parts.length === 0) return null;
  const sum = (field: keyof Definitions): number => parts.reduce((total, part) => total + part[field], 0);
  return {
    bytes: sum('bytes'),
    tokens: sum('tokens'),
    loaded_tokens: sum('loaded_tokens'),
    deferred_tools: sum('deferred_tools'),
    switched_off_tools: sum('switched_off_tools'),
  };
}
