import { z } from 'zod';
import type { GateNotes } from '../gate/gate-file';
import { call } from './call';

export interface ExportedGate {
  fileName: string;
  calls: number;
  tools: number;
  notes: GateNotes;
}

export const gateCalls = {
  /** Asks where to save it. Null if the user dismisses that. */
  exportGate: call({ session: z.string() }).returns<ExportedGate | null>(),
};
