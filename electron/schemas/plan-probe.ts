import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { ToolDefinition } from '../../shared/protocol/tool';
import type { ProbePlan } from '../../shared/safety/probe-plan';
import { builtFile } from '../files/paths';
import type { PlanOptions } from './plan-calls';

/** Plans the automatic calls on a thread of their own, so that no schema holds up the window or Ctrl+C. */
export async function planProbe(tools: ToolDefinition[], options?: PlanOptions): Promise<ProbePlan> {
  const worker = new Worker(builtFile('plan-worker.js'), { workerData: [tools, options] });
  const [plan] = (await once(worker, 'message')) as [ProbePlan];
  return plan;
}
