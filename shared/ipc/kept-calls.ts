import { z } from 'zod';
import { call } from './call';

/** What is kept for one tool of one server, also as stored. Arguments are JSON text, so numbers keep their digits. */
export interface KeptTool {
  label: string;
  tool: string;
  last_arguments: string | null;
  saved_arguments: string[];
}

const oneCall = { label: z.string(), tool: z.string(), argumentsJson: z.string() };

export const keptCalls = {
  getKeptCalls: call({}).returns<KeptTool[]>(),
  /** Refuses arguments that hold a secret. */
  saveCall: call(oneCall).returns(),
  removeSavedCall: call(oneCall).returns(),
};

export interface KeptCallEvents {
  keptCallsChanged: KeptTool[];
  argumentsNotKept: { message: string };
}
