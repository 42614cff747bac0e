import { CircleAlert, Flag, Info } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { neutral: Info, flag: Flag, failure: CircleAlert };

export function Callout({
  tone = 'neutral',
  children,
}: {
  tone?: keyof typeof ICONS;
  children: ReactNode;
}): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`callout ${tone}`} role={tone === 'failure' ? 'alert' : undefined}>
      <Icon />
      <div className="grow">{children}</div>
    </div>
  );
}
