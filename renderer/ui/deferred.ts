import { useEffect } from 'react';
import { create } from 'zustand';
import { attempt } from './notices';

/**
 * A hook for code that the first screen can do without. It gives undefined until the code has been wanted and has
 * loaded. React's `lazy` would hold back each first showing for 300 ms.
 */
export function deferred<Module>(load: () => Promise<Module>): (waitMs: number | null) => Module | undefined {
  const useLoaded = create<{ module?: Module }>(() => ({}));
  return function useDeferred(waitMs) {
    const { module } = useLoaded();
    useEffect(() => {
      if (module || waitMs === null) return;
      const timer = setTimeout(
        () => attempt(load().then((loaded) => useLoaded.setState({ module: loaded }))),
        waitMs,
      );
      return () => clearTimeout(timer);
    }, [module, waitMs]);
    return module;
  };
}
