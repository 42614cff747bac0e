import { z } from 'zod';
import type { ArgumentsCheck } from '../form/complaints';
import { call } from './call';

export const formCalls = {
  /** ajv compiles to code, which the window is not allowed to run. */
  checkArguments: call({ schemaJson: z.string(), argumentsJson: z.string() }).returns<ArgumentsCheck>(),
};
