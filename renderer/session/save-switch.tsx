import { Zap, ZapOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ConnectionView } from '../../shared/servers/connection-view';
import { formatList } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { bridge } from '../bridge';
import { useServerSettings } from '../state/edit-loop';
import { useQuery } from '../state/use-query';
import { IconButton } from '../ui/button';
import { attempt, notify } from '../ui/notices';
import './edit-loop.css';

/** Absent unless the server runs from the user's own code. */
export function SaveSwitch({
  connection: { id, label, session },
}: {
  connection: ConnectionView;
}): ReactNode {
  const settings = useServerSettings(label);
  const { data: watch } = useQuery('getSaveWatch', { connection: id }, 100, [settings, session]);
  if (!watch) return null;
  const { isOn } = watch;
  const watched = ({ endings, folder, isDeep } = watch): string =>
    `${formatList(endings)} files in ${revealInline(folder)}${isDeep ? ' and below' : ''}`;
  const flip = async (): Promise<void> => {
    const now = await bridge.setRestartOnSave({ connection: id, isOn: !isOn });
    notify(now?.isOn ? `Restart on save watches ${watched(now)}.` : 'Restart on save is off.');
  };
  return (
    <IconButton
      icon={isOn ? Zap : ZapOff}
      label="Restart on save"
      role="switch"
      aria-checked={isOn}
      title={`Restart on save is ${isOn ? 'on. It watches' : 'off. Click to watch'} ${watched()}.`}
      onClick={() => attempt(flip())}
    />
  );
}
