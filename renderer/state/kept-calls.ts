import { create } from 'zustand';
import type { KeptTool } from '../../shared/ipc/kept-calls';
import { indentJson } from '../../shared/json/reformat';
import { bridge } from '../bridge';
import { attempt, notify } from './notices';
import { offerDraft } from './workbench';

const NONE: string[] = [];

const useKept = create<{ tools: KeptTool[] }>(() => ({ tools: [] }));

export function useSavedArguments(label: string, tool: string): string[] {
  return useKept(
    ({ tools }) => tools.find((kept) => kept.label === label && kept.tool === tool)?.saved_arguments ?? NONE,
  );
}

export function followKeptCalls(): void {
  bridge.on('keptCallsChanged', (tools) => useKept.setState({ tools }));
  bridge.on('argumentsNotKept', ({ message }) => notify(message));
  attempt(
    bridge.getKeptCalls({}).then((tools) => {
      useKept.setState({ tools });
      for (const { label, tool, last_arguments } of tools) {
        if (last_arguments !== null) offerDraft(label, tool, indentJson(last_arguments));
      }
    }),
  );
}
