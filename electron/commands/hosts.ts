import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../shared/errors';
import { withFileLock } from '../files/file-lock';
import { applyWatch, describeApplied, updateRemembered } from '../hosts/apply-watch';
import {
  currentConfigs,
  findHostConfigs,
  readHostConfig,
  readWrappedFiles,
  setWrapped,
  unlessDamaged,
  type HostConfig,
} from '../hosts/find-servers';
import { installLauncher, launcherPath, launcherProblem } from '../hosts/launcher';
import { planWatch, type Plan } from '../hosts/plan-watch';
import type { Reach } from '../hosts/vet-url-entry';
import { hostsJson, hostsText, planJson, planText } from '../reports/hosts-report';
import { print, printJson, warn } from '../reports/terminal';
import { registerTrim } from './hosts-trim';

interface HostsFlags {
  config?: string;
  apply?: boolean;
  json?: boolean;
}

export function register(program: Command): void {
  const hosts = program
    .command('hosts')
    .description("List the servers in your hosts' configs, and watch or trim them there")
    .addHelpText('after', '\nExample:\n  weighbridge hosts wrap files --apply');
  // A default command would take a mistyped action for a server's name.
  const namesAction = /^\w/.test(process.argv[3] ?? '');
  const add = (name: string, description: string, example: string): Command =>
    hosts
      .command(name, { isDefault: name === 'list' && !namesAction })
      .description(description)
      .argument('[names...]', 'the entries (default: all)')
      .option('--config <file>', "read this file alone, in place of every host's")
      .option('--json', 'print JSON')
      .addHelpText('after', `\nExample:\n  weighbridge hosts ${name} ${example}`);

  add('list', 'List the servers, without launching any', '--json').action(list);
  add('wrap', 'Put `weighbridge run` in front of servers', 'files --apply')
    .option('--apply', 'write the change, which is otherwise only shown')
    .addHelpText(
      'after',
      '\nAn entry with a URL is wrapped only if you name it, and its server is tried first.',
    )
    .action((names: string[], flags: HostsFlags) => change(names, flags, true));
  add('unwrap', 'Give servers their own command or URL back, in every file that was wrapped', 'files --apply')
    .option('--apply', 'write the change, which is otherwise only shown')
    .action((names: string[], flags: HostsFlags) => change(names, flags, false));
  registerTrim(hosts);
  hosts
    .command('repair')
    .description('Point watched servers at this copy of Weighbridge, after it has moved')
    .addHelpText('after', '\nExample:\n  weighbridge hosts repair')
    .action(repair);
}

async function list(names: string[], flags: HostsFlags): Promise<void> {
  const configs = named(flags.config === undefined ? readAll(wrappedFiles()) : read(flags), names);
  warn(configs.flatMap(warningsOf));
  const problem = launcherProblem(configs);
  if (problem) warn([`${problem} To repair that, run: weighbridge hosts repair`]);
  await (flags.json ? printJson(hostsJson(configs)) : print(`${hostsText(configs)}\n`));
}

async function change(names: string[], flags: HostsFlags, watch: boolean): Promise<void> {
  if (!watch && flags.apply && flags.config !== undefined && (await forgetIfGone(resolve(flags.config)))) {
    const plan = await planWatch([], false);
    plan.notes.push(`${flags.config} is gone, and is now forgotten.`);
    return report(plan, [], flags);
  }
  const remembered = watch || flags.config !== undefined ? [] : wrappedFiles();
  const configs = watch || flags.config !== undefined ? read(flags) : readAll(remembered);
  warn(configs.flatMap((config) => config.error ?? warningsOf(config)));
  const plan = await planWatch(named(configs, names), watch, names.length > 0 ? reach : undefined);
  for (const path of remembered.filter((path) => !existsSync(path)))
    plan.notes.push(
      `${path} was wrapped, and is gone. If it has moved, unwrap it with --config. To forget it, do the same with this path.`,
    );
  if (!flags.apply) return report(plan, undefined, flags);

  const backups = await applyWatch(plan, { unseen: true });
  // Entries may have been wrapped before files were remembered, or unwrapped by hand.
  const paths = [...new Set([...configs.map(({ path }) => path), ...remembered])].filter(existsSync);
  for (const path of paths) await withFileLock(path, () => updateRemembered(path));
  await report(plan, backups, flags);
  const left = names.length > 0 ? [] : wrappedFiles().filter((path) => paths.includes(path));
  if (!watch && left.length > 0)
    throw new InputError(`Not restored: ${left.join(', ')}. Put that right, and unwrap again.`);
}

/** Loaded only for a URL entry. */
const reach: Reach = async (spec) => (await import('../client/reach-server')).reachServer(spec);

async function report(plan: Plan, backups: string[] | undefined, { json }: HostsFlags): Promise<void> {
  if (json) return void (await printJson(planJson(plan, backups)));
  const unapplied =
    plan.files.length > 0 ? 'Nothing was written. Add --apply to write this.' : 'Nothing to change.';
  await print(`${planText(plan, backups ? describeApplied(plan, backups) : unapplied)}\n`);
}

async function forgetIfGone(path: string): Promise<boolean> {
  if (existsSync(path) || !wrappedFiles().includes(path)) return false;
  await setWrapped(path, false);
  return true;
}

const warnOf = (message: string): void => warn([message]);
const wrappedFiles = (): string[] => unlessDamaged(readWrappedFiles, warnOf) ?? [];
const readAll = (alsoRead: string[]): HostConfig[] => currentConfigs({ alsoRead }, warnOf);

async function repair(): Promise<void> {
  await installLauncher();
  await print(`${launcherPath()} now starts this copy of Weighbridge. Restart your hosts to record again.\n`);
}

function warningsOf({ shownPath, warnings }: HostConfig): string[] {
  return warnings.map((warning) => `${shownPath}: ${warning}`);
}

function read({ config: path }: HostsFlags): HostConfig[] {
  if (path === undefined) return findHostConfigs();
  const config = readHostConfig(path);
  if (config.error) throw new InputError(config.error);
  return [config];
}

function named(configs: HostConfig[], names: string[]): HostConfig[] {
  if (names.length === 0) return configs;
  const known = new Set(configs.flatMap(({ servers }) => servers.map(({ name }) => name)));
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined)
    throw new InputError(`No server is named "${unknown}". \`weighbridge hosts list\` shows the names.`);
  return configs
    .map((config) => ({ ...config, servers: config.servers.filter(({ name }) => names.includes(name)) }))
    .filter(({ servers }) => servers.length > 0);
}
