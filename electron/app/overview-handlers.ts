import { InputError, messageOf } from '../../shared/errors';
import type { overviewProcedures } from '../../shared/ipc/overview-procedures';
import type { Removal } from '../../shared/overview/overview';
import type { Handlers } from '../../shared/ipc/procedure';
import type { Scope } from '../../shared/overview/selection';
import { fileNameOf } from '../files/file-names';
import type { OverviewRequest } from '../overview/overview-builder';
import { weighServers } from '../overview/weigh-servers';
import type { Removed } from '../sessions/remove-sessions';
import { readRetentionDays, saveRetentionDays } from '../settings/settings';
import { chooseSavePath } from './file-dialogs';
import { currentHostConfigs, entryById } from './host-handlers';
import { afterRemoval, type Services } from './services';

const removalOf = ({ ids, bytes, live, spared = 0 }: Removed & { spared?: number }): Removal => ({
  sessions: ids.length,
  bytes,
  skipped: live.length + spared,
});

async function requestFor({ sinceMs, host, project }: Scope): Promise<OverviewRequest> {
  return { configs: await currentHostConfigs(), sinceMs, hosts: host === null ? null : [host], project };
}

const FIRST_EXPIRY_MS = 10_000;
const EXPIRY_PAUSE_MS = 3_600_000;

/** Deletes what has grown too old: once the start is over, and then from time to time. */
export function keepToRetention({ library, onWarning }: Services): void {
  async function expire(): Promise<void> {
    let days: number | null = null;
    try {
      days = readRetentionDays();
      if (days !== null) await library.ask('expireSessions', { days, dryRun: false });
    } catch (error) {
      if (days !== null) onWarning(`Old sessions were not deleted. ${messageOf(error)}`);
    }
    setTimeout(() => void expire(), EXPIRY_PAUSE_MS).unref();
  }
  setTimeout(() => void expire(), FIRST_EXPIRY_MS).unref();
}

export function overviewHandlers({
  window,
  library,
  weighing,
  baseEnv,
  onWarning,
}: Services): Handlers<typeof overviewProcedures> {
  async function conclude(removed: Removed): Promise<Removal> {
    await afterRemoval(window, removed.ids);
    return removalOf(removed);
  }

  return {
    getOverview: async (scope) => library.ask('buildOverview', await requestFor(scope)),
    getLastOverview: () => library.ask('getLastOverview', {}),
    getTotalCalls: async ({ row, tool, only, period, offset, limit, ...scope }) =>
      library.ask('totalCalls', {
        ...(await requestFor(scope)),
        total: { row, tool, only, period },
        offset,
        limit,
      }),
    getObservedText: (address) => library.ask('getObservedText', address),
    async exportServer({ row, format, ...scope }) {
      const path = await chooseSavePath(window, {
        title: `Export ${row.server}`,
        defaultPath: `${fileNameOf(row.server)}.${format}`,
        filters: [{ name: format.toUpperCase(), extensions: [format] }],
      });
      if (path === null) return null;
      await library.ask('writeServerPage', { ...(await requestFor(scope)), row, format, path });
      return { path };
    },
    hasHistory: () => library.ask('hasHistory', {}),
    eraseHistory: () => library.ask('eraseHistory', {}),
    setHistoryReading: (input) => library.ask('setHistoryReading', input),
    async weighServers({ shown }) {
      const configs = await currentHostConfigs();
      const entries = shown.map(({ id, target }) => {
        const { entry } = entryById(configs, id);
        if (entry.target === target) return entry;
        throw new InputError(`The command of ${entry.name} has changed since it was shown. Weigh again.`);
      });
      await weighing.start({ waiting: [], total: 0 }, (signal) =>
        weighServers(entries, {
          baseEnv,
          signal,
          onWarning,
          onProgress: (progress) => weighing.report(progress),
        }),
      );
    },
    cancelWeighing: () => weighing.cancel(),
    removeSession: async (input) => conclude(await library.ask('removeSession', input)),
    getRetention: readRetentionDays,
    previewRetention: async ({ days }) =>
      removalOf(await library.ask('expireSessions', { days, dryRun: true })),
    async setRetention({ days }) {
      await saveRetentionDays(days);
      if (days === null) return { sessions: 0, bytes: 0, skipped: 0 };
      return removalOf(await library.ask('expireSessions', { days, dryRun: false }));
    },
    async pruneSessions(input) {
      const removed = await library.ask('pruneSessions', input);
      return input.dryRun ? removalOf(removed) : conclude(removed);
    },
  };
}
