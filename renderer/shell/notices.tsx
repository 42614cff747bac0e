import { Check, CircleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { revealInvisible } from '../../shared/text/invisible';
import { dismissNotice, useNotices } from '../state/notices';
import { IconButton } from '../ui/button';

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices stack" role="status" aria-live="polite">
      {notices.map(({ id, tone, text }) => (
        <div key={id} className="popover row">
          {tone === 'error' ? <CircleAlert className="failure" /> : <Check />}
          <span className="grow prose">{revealInvisible(text)}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismissNotice(id)} />
        </div>
      ))}
    </div>
  );
}
