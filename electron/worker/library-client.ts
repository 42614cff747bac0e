import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { z } from 'zod';
import type { OutputOf } from '../../shared/ipc/procedure';
import { environmentOfWorker } from '../files/code-cache';
import { builtFile } from '../files/paths';
import { channelTo, onStopped } from '../recording/threads';
import type { LibraryProcedures, LibraryHost, OnLibraryEvent } from './library-procedures';

interface Library {
  ask: <Name extends keyof LibraryProcedures>(
    name: Name,
    input: z.output<LibraryProcedures[Name]['input']>,
  ) => Promise<OutputOf<LibraryProcedures[Name]>>;
  stop: () => Promise<void>;
}

interface Running {
  worker: Worker;
  ask: (name: string, input: unknown) => Promise<unknown>;
}

/** A worker that dies again this soon waits for the next call, so that one bad file cannot keep it spinning. */
const CRASH_LOOP_MS = 30_000;

/** Reading makes much garbage that dies at once, for which V8 would keep far more room. */
const LIMITS = { maxYoungGenerationSizeMb: 12 };

let prepared: Worker | undefined;

function takeWorker(): Worker {
  const worker =
    prepared ??
    new Worker(builtFile('library-worker.js'), { resourceLimits: LIMITS, env: environmentOfWorker() });
  prepared = undefined;
  return worker;
}

/** Lets the worker load ahead of `startLibrary`. If it fails meanwhile, the next one will say why. */
export function prepareWorker(): void {
  prepared = takeWorker();
  onStopped(prepared, () => (prepared = undefined));
}

/** Starts the worker thread that reads recordings. If it crashes, the calls in flight fail and another takes over. */
export function startLibrary(onEvent: OnLibraryEvent, createWorker = takeWorker): Library {
  const openedFiles = new Set<string>();
  let lastSession: string | undefined;
  let lastCrash = 0;
  let stopped = false;
  let running: Running | undefined;

  function start(): Running {
    const worker = createWorker();
    const rpc = createBirpc<Record<string, (input: unknown) => unknown>, LibraryHost>(
      { emit: onEvent },
      channelTo(worker),
    );
    onStopped(worker, (cause) => {
      running = undefined;
      rpc.$close(new Error(`The reader of recordings stopped (${cause}). Nothing is lost: try again.`));
      if (!stopped) recover();
    });
    // Its changes will not follow on from those of the worker before it.
    if (lastCrash > 0) onEvent('sessionsChanged', null);
    const reopened = Promise.allSettled([...openedFiles].map((path) => rpc.$call('openFile', { path })));
    return { worker, ask: (name, input) => reopened.then(() => rpc.$call(name, input)) };
  }

  function recover(): void {
    const looping = Date.now() - lastCrash < CRASH_LOOP_MS;
    lastCrash = Date.now();
    if (looping) return;
    running = start();
    // The window asks again, which tells the new worker what to tail.
    if (lastSession !== undefined) onEvent('sessionChanged', { session: lastSession });
  }

  running = start();
  return {
    async ask(name, input) {
      if (stopped) throw new Error('Weighbridge is closing.');
      const { session, path } = input as { session?: string; path?: string };
      lastSession = session ?? lastSession;
      const output = await (running ??= start()).ask(name, input);
      if (name === 'openFile' && path) openedFiles.add(path);
      return output as OutputOf<LibraryProcedures[typeof name]>;
    },
    async stop() {
      stopped = true;
      await running?.worker.terminate();
    },
  };
}
