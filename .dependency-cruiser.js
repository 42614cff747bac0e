// The order of the folders, from the ground up. A folder imports only from the lines above its own,
// so no two can import each other. `npm run lint` fails on any other import, and on a folder that is not here.
const FLOORS = {
  shared: [
    ['errors', 'collections', 'version', 'export-formats'],
    ['text'],
    ['json', 'recording'],
    ['protocol'],
    ['secrets', 'flags', 'tokens'],
    ['safety', 'form'],
    ['servers'],
    ['measure'],
    ['filter', 'hosts', 'anatomy', 'offers'],
    ['baseline', 'findings', 'history'],
    ['standing', 'compare', 'conversations'],
    ['gate', 'replay', 'overview', 'census', 'check'],
    ['views'],
    ['ipc'],
  ],
  electron: [
    ['files'],
    ['recording', 'schemas', 'network'],
    ['proxy', 'sessions', 'sign-in'],
    ['settings'],
    ['client', 'hosts'],
    ['transcripts'],
    ['gate', 'probe'],
    ['compare', 'overview', 'census', 'check'],
    ['reports'],
    ['export'],
    ['worker'],
    ['app', 'commands'],
    ['main', 'cli', 'preload'],
  ],
  renderer: [
    ['bridge', 'no-eval', 'short-parse-slices'],
    ['ui'],
    ['state'],
    ['form', 'message'],
    ['anatomy', 'hosts', 'compare', 'check'],
    ['frames', 'tools', 'budget', 'log', 'conversations', 'census'],
    ['offers', 'launch', 'overview'],
    ['session'],
    ['shell'],
    ['main'],
  ],
};

const within = (top, names) => `^${top}/(${names.join('|')})[/.]`;

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const floorRules = Object.entries(FLOORS).flatMap(([top, floors]) => [
  ...floors.flatMap((floor, level) =>
    floor.map((name) =>
      forbid(
        'import-points-up',
        { path: within(top, [name]) },
        { path: `^${top}/`, pathNot: within(top, [name, ...floors.slice(0, level).flat()]) },
      ),
    ),
  ),
  forbid('folder-has-no-floor', { path: `^${top}/`, pathNot: within(top, floors.flat()) }, {}),
]);

export default {
  forbidden: [
    ...floorRules,
    forbid('shared-stands-alone', { path: '^shared/' }, { path: '^(electron|renderer)/' }),
    forbid('window-has-no-node', { path: '^renderer/' }, { path: '^electron/' }),
    forbid('node-has-no-window', { path: '^electron/' }, { path: '^renderer/' }),
    forbid(
      'ipc-is-for-front-ends',
      { path: '^electron/', pathNot: within('electron', FLOORS.electron.slice(-3).flat()) },
      { path: '^shared/ipc/' },
    ),
  ],
  options: {
    includeOnly: '^(electron|renderer|shared)/',
    exclude: '\\.test(-support)?\\.ts$',
    tsPreCompilationDeps: true,
  },
};
