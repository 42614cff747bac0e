import { Flag as FlagIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { explainFlag, type Flag } from '../../shared/flags/flag';
import { Badge } from '../ui/badge';

export function FlagBadges({ flags }: { flags: readonly Flag[] }): ReactNode {
  return [...new Set(flags.map(({ flag }) => flag))].map((flag) => (
    <Badge key={flag} tone="flag" icon={FlagIcon} title={explainFlag(flag)}>
      {flag}
    </Badge>
  ));
}
