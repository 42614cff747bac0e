import type { Command } from 'commander';
import { InputError } from '../../shared/errors';
import { applyWatch, describeApplied } from '../hosts/apply-watch';
import { findHostConfigs, readHostConfig, type HostConfig } from '../hosts/find-servers';
import { installLauncher, launcherPath, launcherProblem } from '../hosts/launcher';
import { planWatch } from '../hosts/plan-watch';
import { hostsJson, hostsText, planJson, planText } from '../reports/hosts-report';
import { print, printJson, warn } from '../reports/terminal';

interface HostsFlags {
  config?: string;
  apply?: boolean;
  json?: boolean;
}

export function register(program: Command): void {
  const hosts = program
    .command('hosts')
    .description("List the servers in your hosts' configs, and watch them there")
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
    .action((names: string[], flags: HostsFlags) => change(names, flags, true));
  add('unwrap', 'Give servers their own command back', 'files --apply')
    .option('--apply', 'write the change, which is otherwise only shown')
    .action((names: string[], flags: HostsFlags) => change(names, flags, false));
  hosts
    .command('repair')
    .description('Point watched servers at this copy of Weighbridge, after it has moved')
    .addHelpText('after', '\nExample:\n  weighbridge hosts repair')
    .action(repair);
}

async function list(names: string[], flags: HostsFlags): Promise<void> {
  const configs = named(read(flags), names);
  warn(configs.flatMap(warningsOf));
  const problem = launcherProblem(configs);
  if (problem) warn([`${problem} To repair that, run: weighbridge hosts repair`]);
  await (flags.json ? printJson(hostsJson(configs)) : print(`${hostsText(configs)}\n`));
}

async function change(names: string[], flags: HostsFlags, watch: boolean): Promise<void> {
  const configs = read(flags);
  warn(configs.flatMap((config) => config.error ?? warningsOf(config)));
  const plan = await planWatch(named(configs, names), watch);
  const backups = flags.apply ? await applyWatch(plan) : undefined;
  if (flags.json) return void (await printJson(planJson(plan, backups)));
  const unapplied =
    plan.files.length > 0 ? 'Nothing was written. Add --apply to write this.' : 'Nothing to change.';
  await print(`${planText(plan, backups ? describeApplied(plan, backups) : unapplied)}\n`);
}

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
