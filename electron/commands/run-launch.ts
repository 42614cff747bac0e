// Starts `run`'s server. It imports only what that takes: the rest loads while the server starts up.
import type { StdioSpec } from '../../shared/servers/server-spec';
import { giveBack } from '../proxy/held-back';
import { launchOf } from '../proxy/launch';
import { startProcessTree, STOP_SIGNALS } from '../proxy/process-tree';
import { spawnDirectly } from '../proxy/spawn-server';
import type { StdioFlags } from './run-stdio';

export async function runStdio(words: string[], flags: StdioFlags): Promise<void> {
  const { command, env: baseEnv, held } = giveBack(words, process.env);
  // Only a value that is named survives the launch, which takes an inherited one for the wrapper's own.
  const { ELECTRON_RUN_AS_NODE } = held;
  const env: Record<string, string> = ELECTRON_RUN_AS_NODE === undefined ? {} : { ELECTRON_RUN_AS_NODE };
  const spec: StdioSpec = { kind: 'stdio', command, env };
  const spawnServer =
    process.platform === 'win32' ? (await import('../proxy/spawn-portably')).spawnPortably : spawnDirectly;
  // A signal between the launch and its guard would orphan the server. This holds it for the relay's listeners.
  for (const signal of STOP_SIGNALS) process.on(signal, () => {});
  const tree = startProcessTree(launchOf(spec, baseEnv), spawnServer);
  // Built as a `require`, so no byte or signal arrives meanwhile.
  const { relayUntilExit } = await import('./run-stdio');
  await relayUntilExit(spec, tree, flags);
}
