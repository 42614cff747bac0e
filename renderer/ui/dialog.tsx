import { Dialog as RadixDialog } from 'radix-ui';
import type { KeyboardEventHandler, ReactNode } from 'react';
import { attempt } from './notices';
import { Button } from './button';

interface DialogProps {
  title: string;
  description: ReactNode;
  wide?: boolean;
  className?: string;
  onClose: () => void;
  onKeyDown?: KeyboardEventHandler;
  actions: ReactNode;
  children?: ReactNode;
}

export function Dialog({
  title,
  description,
  wide,
  className = '',
  onClose,
  onKeyDown,
  actions,
  children,
}: DialogProps): ReactNode {
  return (
    <RadixDialog.Root open onOpenChange={onClose}>
      <RadixDialog.Portal>
        <RadixDialog.Overlay className="dialog-overlay">
          <RadixDialog.Content className={`dialog ${wide ? 'wide' : ''} ${className}`} onKeyDown={onKeyDown}>
            <header>
              <RadixDialog.Title className="truncate">{title}</RadixDialog.Title>
              <RadixDialog.Description className="muted">{description}</RadixDialog.Description>
            </header>
            {children && <div className="dialog-body">{children}</div>}
            <footer className="row">{actions}</footer>
          </RadixDialog.Content>
        </RadixDialog.Overlay>
      </RadixDialog.Portal>
    </RadixDialog.Root>
  );
}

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
