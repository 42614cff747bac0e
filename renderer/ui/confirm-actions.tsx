import type { ReactNode } from 'react';
import { attempt } from '../state/notices';
import { Button } from './button';

interface ConfirmActionsProps {
  label: string;
  disabled?: boolean;
  onConfirm: () => Promise<void>;
  onClose: () => void;
}

/** The two buttons of a dialog that asks before it acts. */
export function ConfirmActions({ label, disabled, onConfirm, onClose }: ConfirmActionsProps): ReactNode {
  return (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button look="primary" disabled={disabled} onClick={() => attempt(onConfirm().finally(onClose))}>
        {label}
      </Button>
    </>
  );
}
