import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { runStep, say, tool } from '../setup/steps.mjs';
import { onPath } from '../setup/system.mjs';

const LEAST = '22.13';

/** Runs a packaging tool on a Node that is new enough for Forge. */
export function runPackager([packageName, program], args, failure, variables = {}) {
  const node = ensureForgeNode();
  const [, script] = tool(packageName, program);
  const env = { ...process.env, ...variables };
  if (node !== process.execPath) {
    env.PATH = dirname(node) + delimiter + env.PATH;
    // It names the older npm, while the tool now finds the one beside the new Node.
    delete env.npm_config_user_agent;
  }
  runStep([node, script, ...args], failure, { env });
}

export const runForge = (...rest) => runPackager(['@electron-forge/cli', 'electron-forge'], ...rest);

function ensureForgeNode() {
  if (process.versions.node.localeCompare(LEAST, 'en', { numeric: true }) >= 0) return process.execPath;
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'weighbridge', 'node-24');
  const node = join(prefix, 'bin', 'node');
  if (existsSync(node)) return node;
  const advice = `Packaging needs Node ${LEAST} or later, and this is ${process.versions.node}. Install a newer one.`;
  if (!onPath('micromamba')) throw new Error(advice);
  say('Installing Node 24 for Electron Forge…');
  runStep(['micromamba', 'create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'nodejs=24'], advice);
  return node;
}
