import { parentPort, workerData } from 'node:worker_threads';
import { planCalls } from './plan-calls';

parentPort!.postMessage(planCalls(...(workerData as Parameters<typeof planCalls>)));
