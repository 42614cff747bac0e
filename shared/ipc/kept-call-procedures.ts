import { z } from 'zod';
import { procedure } from './procedure';
import { CALL_SOURCES, type ProbeDraft } from '../replay/call-list';
import type { Suggestion } from '../safety/probe-plan';
import type { KeptTool } from '../servers/remembered';

const connection = z.string();
const oneCall = { connection, tool: z.string(), argumentsJson: z.string() };
const calls = z.array(
  z.object({
    id: z.string(),
    tool: z.string(),
    argumentsJson: z.string(),
    on: z.boolean(),
    source: z.enum(CALL_SOURCES),
  }),
);
const values = z.record(z.string(), z.string());
/** What is left out is the server's own. */
const draft = { connection, calls: calls.optional(), values: values.optional() };

export const keptCallProcedures = {
  /** Changes nothing. */
  planProbe: procedure(draft).returns<ProbeDraft>(),
  saveCallList: procedure({ connection, calls, values }).returns(),
  /** Saves the list, and makes the calls that are on. Resolves when they are made, or wait for consent. */
  runProbe: procedure(draft).returns(),
  /** By name, the likeliest first. */
  suggestValues: procedure({ connection, names: z.array(z.string()) }).returns<
    Record<string, Suggestion[]>
  >(),
  getKeptCalls: procedure({ connection }).returns<KeptTool[]>(),
  /** Refuses arguments that hold a secret. */
  saveCall: procedure(oneCall).returns(),
};

export interface KeptCallEvents {
  keptCallsChanged: null;
  argumentsNotKept: { message: string };
}
