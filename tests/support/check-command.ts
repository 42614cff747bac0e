import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { scratchCli } from './cli';
import { startStandIn, type StandInScript } from './model-stand-ins';
import { fixture } from './paths';

export const KEY = 'quiet-harbour-lantern-4417';
export const CRATE = { id: 'crate', text: 'What is in crate 7?', right_tools: ['get_item'] };
export const STOCK = { id: 'stock', text: 'What do we hold?', right_tools: ['list_items'] };

/** Calls the right tool, then answers. */
export const sensible: StandInScript = ({ turn, question }) =>
  turn > 0 ? { text: 'Done.' } : { calls: [{ tool: question === STOCK.text ? 'list_items' : 'get_item' }] };

/** The built command, the stockroom server and a model's stand-in that demands `KEY`. */
export async function checkSetup(
  script: StandInScript,
  { provider = 'openai-compatible', transport = 'stdio', questions = [CRATE] } = {},
) {
  const cli = scratchCli();
  const path = (name) => join(cli.userHome, name);
  const write = (name, value) => writeFileSync(path(name), JSON.stringify(value));
  const read = (name) => readFileSync(path(name), 'utf8');
  write('questions.json', { questions });
  const model = await startStandIn(provider as 'anthropic', script, { key: KEY });
  onTestFinished(() => model.close());

  const serverArgs = [fixture('servers/stockroom.mjs'), path('server.log')];
  let server = ['--', process.execPath, ...serverArgs];
  if (transport === 'http') {
    const child = execa(process.execPath, [...serverArgs, 'http'], { reject: false });
    onTestFinished(() => void child.kill());
    server = ['--url', `http://127.0.0.1:${Number(String(await once(child.stdout, 'data')))}/mcp`];
  }
  const modelArgs = ['--provider', provider, '--model', 'stand-in', '--base-url', model.choice.baseUrl];
  const check = (args, env = {}) =>
    cli.run(['check', args[0], ...modelArgs, ...args.slice(1), ...server], {
      cwd: cli.userHome,
      env: { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY, ...env },
    });
  const logged = (field) =>
    read('server.log')
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line)[field] ?? []);
  return {
    cli,
    model,
    path,
    write,
    read,
    check,
    logged,
    run: (args: string[] = [], env = {}) =>
      check(['run', '--questions', 'questions.json', '--out', 'result.json', '--runs', '1', ...args], env),
    result: () => JSON.parse(read('result.json')),
    hasResult: () => existsSync(path('result.json')),
  };
}
