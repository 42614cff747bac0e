import { Tabs as RadixTabs, ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';

export interface Choice<Value> {
  value: Value;
  label: ReactNode;
  /** Shown on hover and on focus. */
  meaning?: string;
}

interface ChooserProps<Value> {
  label: string;
  choices: Choice<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** `children` is the content of the chosen tab. */
export function Tabs<Value extends string>(
  props: ChooserProps<Value> & { actions?: ReactNode; children: ReactNode },
): ReactNode {
  return (
    <RadixTabs.Root
      className="fill"
      value={props.value}
      onValueChange={(value) => props.onChange(value as Value)}
    >
      <div className="tab-list">
        <RadixTabs.List aria-label={props.label}>
          {props.choices.map(({ value, label, meaning }) => (
            <RadixTabs.Trigger key={value} value={value} className="tab" aria-description={meaning}>
              {label}
            </RadixTabs.Trigger>
          ))}
        </RadixTabs.List>
        {props.actions}
      </div>
      <RadixTabs.Content key={props.value} value={props.value} className="fill" tabIndex={-1}>
        {props.children}
      </RadixTabs.Content>
    </RadixTabs.Root>
  );
}

export function Segmented<Value extends string>({
  label,
  choices,
  value,
  onChange,
}: ChooserProps<Value>): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      className="segmented"
      aria-label={label}
      value={value}
      onValueChange={(chosen) => chosen && onChange(chosen as Value)}
    >
      {choices.map((choice) => (
        <ToggleGroup.Item key={choice.value} value={choice.value} aria-description={choice.meaning}>
          {choice.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
