import { useState, type ReactNode } from 'react';
import { countOf, formatBytes, formatCount } from '../../shared/text/format';
import { revealInvisible } from '../../shared/text/invisible';
import { LinkButton } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { forgetComparison } from '../state/navigation';
import { useQuery } from '../state/use-query';
import { ConfirmActions, Dialog } from '../ui/dialog';
import { notify } from '../ui/notices';
import { Segmented } from '../ui/tabs';

const DAYS = [30, 90, 365];
const FOREVER = 'forever';

const spanOf = (days: number | null): string => (days === null ? FOREVER : `for ${countOf(days, 'day')}`);

/** Says how long sessions are kept, and leads to the choice. `changed` asks again, for a choice made in a terminal. */
export function RetentionLink({ changed }: { changed: unknown }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { data: days } = useQuery('getRetention', {}, 0, [isOpen, changed]);
  if (days === undefined) return null;
  return (
    <>
      <LinkButton className="number" onClick={() => setOpen(true)}>
        Kept {spanOf(days)}
      </LinkButton>
      {isOpen && <RetentionDialog saved={days} onClose={() => setOpen(false)} />}
    </>
  );
}

function RetentionDialog({ saved, onClose }: { saved: number | null; onClose: () => void }): ReactNode {
  const [days, setDays] = useState(saved);
  const { data, error, loading } = useQuery('previewRetention', days === null ? null : { days });
  const going = loading ? undefined : data;
  const save = async (): Promise<void> => {
    const { sessions, bytes } = await bridge.setRetention({ days });
    if (sessions === 0) return;
    forgetComparison();
    notify(`Deleted ${countOf(sessions, 'session')}, ${formatBytes(bytes)}`);
  };
  const offered = [...new Set([...DAYS, saved ?? DAYS[0]!])].sort((a, b) => a - b);
  return (
    <Dialog
      title="How long to keep sessions"
      description="Older recordings are deleted for good, now and from then on. Live, pinned and named sessions stay, and so do those of a census or a check."
      onClose={onClose}
      actions={
        <ConfirmActions
          onClose={onClose}
          label={going?.sessions ? `Delete ${countOf(going.sessions, 'session')} and save` : 'Save'}
          disabled={days === saved || (days !== null && !going)}
          onConfirm={save}
        />
      }
    >
      <div className="row">
        Keep
        <Segmented
          label="Keep"
          value={String(days ?? FOREVER)}
          onChange={(value) => setDays(value === FOREVER ? null : Number(value))}
          choices={[
            ...offered.map((each) => ({ value: String(each), label: countOf(each, 'day') })),
            { value: FOREVER, label: 'Forever' },
          ]}
        />
      </div>
      <p role="status" className={error && !loading ? 'failure' : undefined}>
        {days === null
          ? 'Nothing is deleted unless you ask.'
          : going
            ? `${countOf(going.sessions, 'session')}, ${formatBytes(going.bytes)}, would go now.` +
              (going.skipped > 0 ? ` ${formatCount(going.skipped)} as old would stay.` : '')
            : loading
              ? 'Counting…'
              : revealInvisible(error ?? '')}
      </p>
    </Dialog>
  );
}
