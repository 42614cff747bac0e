const PASSED = [
  /^(?:PATH|HOME|LANG|LANGUAGE|LC_\w+|TMPDIR|TEMP|TMP|DO_NOT_TRACK)$/i,
  /^(?:HTTPS?|ALL|NO)_PROXY$/i,
  /^(?:SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS|NODE_USE_(?:SYSTEM_CA|ENV_PROXY)|(?:REQUESTS|CURL)_CA_BUNDLE)$/i,
  /^(?:npm_config|pnpm_config|BUN_CONFIG|UV|PIP|PIPX)_/i,
  /^(?:XDG_(?:CACHE|CONFIG|DATA)_HOME|YARN_REGISTRY|COREPACK_NPM_REGISTRY|DOCKER_(?:HOST|CONTEXT))$/i,
  // Windows starts little without these.
  /^(?:PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|USERPROFILE|HOMEDRIVE|HOMEPATH|(?:LOCAL)?APPDATA|PROGRAMFILES)$/i,
];

/** `npm start` and `npx` set the first three for their own run, and the rest can publish packages. */
const WITHHELD = /^(?:npm_config_(?:local_prefix|package|call)$|UV_PUBLISH_)/i;

/** What package runners need, and nothing else: the servers are other people's code. */
export function runnerEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name]) => PASSED.some((pattern) => pattern.test(name)) && !WITHHELD.test(name),
    ),
  );
}
