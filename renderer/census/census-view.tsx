import type { ReactNode } from 'react';
import { useCensus } from '../state/census';
import { CensusPage } from './census-page';
import { SetupPage } from './setup-page';
import './census.css';

export function CensusView(): ReactNode {
  const shown = useCensus((state) => state.shown);
  return shown === null ? <SetupPage /> : <CensusPage key={shown} census={shown} />;
}
