import { expect, test } from 'vitest';
import { scratchCli } from './support/cli';

function commandsIn(help: string): string[] {
  const list = /^Commands:\n((?: .*\n?)+)/m.exec(help)?.[1] ?? '';
  return [...list.matchAll(/^ {2}([a-z-]+)/gm)].map(([, name]) => name).filter((name) => name !== 'help');
}

test("every command's and subcommand's --help has an example of it", { timeout: 120_000 }, async () => {
  const cli = scratchCli();
  const seen: string[] = [];

  async function visit(words: string[]): Promise<void> {
    const { stdout, exitCode } = await cli.run([...words, '--help']);
    const name = words.join(' ');
    seen.push(name);
    expect.soft(exitCode, name).toBe(0);
    const examples = stdout.split(/^Examples?:$/m)[1] ?? '';
    // `open` is the default, so its examples leave it out.
    expect
      .soft(examples, `weighbridge ${name} --help`)
      .toContain(`  weighbridge ${name === 'open' ? '' : name}`);
    for (const command of commandsIn(stdout)) await visit([...words, command]);
  }

  await visit([]);
  expect(seen).toEqual(
    expect.arrayContaining(['run', 'open', 'sessions prune', 'hosts wrap', 'check compare']),
  );
});
