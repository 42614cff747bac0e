import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { CompletionRequest } from '../../shared/servers/client-capabilities';
import { revealInline } from '../../shared/text/invisible';
import { useQuery } from '../state/use-query';

const TYPING_PAUSE_MS = 150;

interface CompletingInputProps {
  /** Set while there is a server to ask. */
  connection: string | undefined;
  request: CompletionRequest;
  onChange: (value: string) => void;
}

/** A field that lists the server's completions. A `datalist` would hide those that do not contain what is typed. */
export function CompletingInput({ connection, request, onChange }: CompletingInputProps): ReactNode {
  const listId = useId();
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState<string>();
  const [value, setValue] = useState(request.value);
  useEffect(() => {
    const timer = setTimeout(() => setValue(request.value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [request.value]);
  const asked = isOpen && connection !== undefined ? { connection, ...request, value } : null;
  const { data, error } = useQuery('complete', asked);
  const values = data?.values ?? [];
  const index = active === undefined ? -1 : values.indexOf(active);

  const show = (isShown: boolean): void => {
    setOpen(isShown);
    setActive(undefined);
  };
  const choose = (chosen: string): void => {
    onChange(chosen);
    show(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'ArrowDown' && !isOpen) show(true);
    else if (event.key === 'ArrowDown') setActive(values[(index + 1) % values.length]);
    else if (event.key === 'ArrowUp') setActive(values.at(Math.max(index, 0) - 1));
    else if (event.key === 'Enter' && index >= 0) choose(active!);
    else {
      if (event.key === 'Escape' || event.key === 'Enter') show(false);
      return;
    }
    event.preventDefault();
  };

  return (
    <div className="completing">
      <input
        className="input mono"
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={values.length > 0}
        aria-controls={listId}
        aria-activedescendant={index >= 0 ? `${listId}-${index}` : undefined}
        spellCheck={false}
        value={request.value}
        onChange={({ target }) => {
          onChange(target.value);
          show(true);
        }}
        onFocus={() => show(true)}
        onBlur={() => show(false)}
        onKeyDown={onKeyDown}
      />
      {(values.length > 0 || error) && (
        // The field keeps the focus, and its label does not take the click.
        <div
          className="popover menu"
          onMouseDown={(event) => event.preventDefault()}
          onClick={(event) => event.preventDefault()}
        >
          <div id={listId} role="listbox" aria-label="Completions" hidden={values.length === 0}>
            {values.map((each, at) => (
              <div
                key={each}
                id={`${listId}-${at}`}
                ref={at === index ? reveal : undefined}
                className="menu-item mono"
                role="option"
                aria-selected={at === index}
                data-highlighted={at === index || undefined}
                onClick={() => choose(each)}
              >
                <span className="truncate">{revealInline(each)}</span>
              </div>
            ))}
          </div>
          {data?.hasMore && <p className="small muted">The server has more. Type to narrow them.</p>}
          {error && <p className="small prose completing-error">{revealInline(error)}</p>}
        </div>
      )}
    </div>
  );
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' });
}
