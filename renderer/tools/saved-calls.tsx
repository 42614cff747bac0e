import { Bookmark, BookmarkCheck, BookmarkPlus, CornerDownLeft, ListChecks } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { tryOutline, utf8 } from '../../shared/json/outline';
import { canonicalJson, indentJson } from '../../shared/json/reformat';
import { revealInline } from '../../shared/text/invisible';
import { bridge } from '../bridge';
import { openDialog } from '../state/dialogs';
import { useSavedArguments } from '../state/kept-calls';
import { attempt, notify } from '../ui/notices';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu';

const SHOWN_CHARACTERS = 120;

interface SavedCallsProps {
  connection: string;
  tool: string;
  /** The arguments in the form. */
  text: string;
  onLoad: (text: string) => void;
}

export function SavedCalls({ connection, tool, text, onLoad }: SavedCallsProps): ReactNode {
  const saved = useSavedArguments(connection, tool);
  const canonical = useMemo(
    () => (tryOutline(utf8(text), 0)?.type === 'object' ? canonicalJson(text) : undefined),
    [text],
  );
  const current = saved.find((json) => canonicalJson(json) === canonical);
  const save = async (): Promise<void> => {
    await bridge.saveCall({ connection, tool, argumentsJson: text });
    notify('Saved in the list of calls, which Probe and Restart make.');
  };
  const brief = (json: string): string => revealInline(json.slice(0, SHOWN_CHARACTERS));

  return (
    <Menu label="Saved calls" icon={current ? BookmarkCheck : Bookmark}>
      <MenuItem
        icon={BookmarkPlus}
        disabled={!canonical || current !== undefined}
        onSelect={() => attempt(save())}
      >
        Save this call for Probe
      </MenuItem>
      {saved.length > 0 && <MenuSeparator />}
      {saved.map((json) => (
        <MenuItem key={json} icon={CornerDownLeft} onSelect={() => onLoad(indentJson(json))}>
          Load <span className="mono">{brief(json)}</span>
        </MenuItem>
      ))}
      {saved.length > 0 && (
        <MenuItem icon={ListChecks} onSelect={() => openDialog({ name: 'probe', connection })}>
          Edit the list of calls…
        </MenuItem>
      )}
    </Menu>
  );
}
