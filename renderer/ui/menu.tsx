import { Ellipsis, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { IconButton } from './button';
import './menu.css';

/** Rarer actions, behind one button. */
export function Menu({
  label,
  icon = Ellipsis,
  children,
}: {
  label: string;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={icon} label={label} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popover menu" align="end" sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  icon: LucideIcon;
  disabled?: boolean;
  /** A line under the name, for a word that needs one. */
  meaning?: string;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, meaning, children, ...rest }: MenuItemProps): ReactNode {
  return (
    <DropdownMenu.Item className="menu-item" {...rest}>
      <Icon />
      <span className="truncate">{children}</span>
      {meaning && <span className="small muted menu-meaning">{meaning}</span>}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="menu-separator" />;
}
