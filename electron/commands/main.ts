import { runProgram, type CommandLoaders } from './program';

/** In the order of `--help`. Only the command that was asked for is loaded. */
const COMMANDS: CommandLoaders = {
  run: () => import('./run'),
  proxy: () => import('./proxy'),
  probe: () => import('./probe'),
  login: () => import('./login'),
  logout: () => import('./logout'),
  sessions: () => import('./sessions'),
  overview: () => import('./overview'),
  conversations: () => import('./conversations'),
  history: () => import('./history'),
  show: () => import('./show'),
  frames: () => import('./frames'),
  baseline: () => import('./baseline'),
  export: () => import('./export'),
  compare: () => import('./compare'),
  gate: () => import('./gate'),
  replay: () => import('./replay'),
  verify: () => import('./verify'),
  hosts: () => import('./hosts'),
  census: () => import('./census'),
  check: () => import('./check'),
  open: () => import('./open'),
};

void runProgram(process.argv.slice(2), COMMANDS);
