import type { ReactNode } from 'react';
import { parseFilter } from '../../shared/filter/parse-filter';
import { SearchField } from '../ui/search-field';

export function FilterBar({
  filter,
  onChange,
}: {
  filter: string;
  onChange: (filter: string) => void;
}): ReactNode {
  const [error] = parseFilter(filter).errors;
  return (
    <div className="filter-bar">
      <SearchField
        label="Filter frames"
        className="mono"
        placeholder="tool:read_*  bytes:>10k  -is:notification"
        value={filter}
        aria-invalid={error !== undefined}
        onChange={onChange}
        onKeyDown={(event) => event.key === 'Escape' && onChange('')}
      />
      {error && (
        <p className="small failure" role="alert">
          {error.message}
        </p>
      )}
    </div>
  );
}
