import { randomUUID } from 'node:crypto';
import { InputError } from '../../shared/errors';
import type { Handlers } from '../../shared/ipc/procedure';
import type { hostProcedures } from '../../shared/ipc/host-procedures';
import { reachServer } from '../client/reach-server';
import { applyWatch, describeApplied } from '../hosts/apply-watch';
import { installLauncher, launcherProblem, upgradeLauncher } from '../hosts/launcher';
import { planWatch, type Plan } from '../hosts/plan-watch';
import { currentHostConfigs, type WatchCall } from './host-handlers';

/** A plan holds whole files, and a cancelled one is never asked for again. */
const KEPT_PLANS = 4;

export function watchHandlers(): Pick<Handlers<typeof hostProcedures>, WatchCall> {
  const plans = new Map<string, Plan>();
  // If this fails, the script that is there still works, and the next wrap says why.
  upgradeLauncher().catch(() => undefined);
  return {
    async planWatch({ ids, watch }) {
      const all = await currentHostConfigs();
      const chosen = all
        .map((config) => ({ ...config, servers: config.servers.filter(({ id }) => ids.includes(id)) }))
        .filter(({ servers }) => servers.length > 0);
      if (chosen.length === 0)
        throw new InputError(
          'That entry has gone from its config, or the file no longer parses. Check the file.',
        );
      const plan = await planWatch(chosen, watch, reachServer);
      const id = randomUUID();
      plans.set(id, plan);
      for (const old of [...plans.keys()].slice(0, -KEPT_PLANS)) plans.delete(old);
      return {
        id,
        changes: plan.files.flatMap(({ changes }) => changes),
        // The window has a button where the terminal names a command.
        notes: plan.notes.filter((note) => !plan.signIns.some((signIn) => signIn.note === note)),
        signIns: plan.signIns,
      };
    },
    async applyWatch({ plan: id }) {
      const plan = plans.get(id);
      if (!plan) throw new InputError('This change is out of date. Close it and use the switch again.');
      plans.delete(id);
      return describeApplied(plan, await applyWatch(plan));
    },
    getLauncherProblem: async () => launcherProblem(await currentHostConfigs()),
    repairLauncher: () => installLauncher(),
  };
}
