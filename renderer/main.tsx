import './no-eval';
import './short-parse-slices';
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import '../shared/tokens.css';
import './ui/base.css';
import '../shared/views/base.css';
import '../shared/views/budget.css';
import '../shared/views/census.css';
import '../shared/views/check.css';
import '../shared/views/comparison.css';
import './ui/controls.css';
import './ui/surfaces.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app';
import { followMain } from './state/follow-main';

followMain();
createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
