import type { Command } from 'commander';
import { CLIENT_SECRET_VARIABLE } from '../../shared/servers/sign-in';
import { withScheme } from '../../shared/servers/server-url';
import { revealInline } from '../../shared/text/invisible';
import { print } from '../reports/terminal';
import { launchBrowser } from '../sign-in/launch-browser';
import { signIn } from '../sign-in/sign-in';
import { interruption, say } from './progress';
import { collect, headersOf } from './server-option';

interface LoginFlags {
  url: string;
  clientId?: string;
  scope?: string;
  header?: string[];
}

export function register(program: Command): void {
  program
    .command('login')
    .summary('sign in to a remote server')
    .description(
      'Signs in with OAuth in your browser, or the program that BROWSER names. The window, the other ' +
        'commands and watched entries then use that sign-in for this URL.',
    )
    .requiredOption('--url <url>', "the server's URL", withScheme)
    .option(
      '--client-id <id>',
      `a registered client, or its metadata's URL; a secret goes in ${CLIENT_SECRET_VARIABLE}`,
    )
    .option('--scope <scopes>', 'ask for these, with spaces between, beside those already granted')
    .option('--header <NAME: VALUE>', 'send this header to the MCP server (repeatable)', collect)
    .addHelpText('after', '\nExample:\n  weighbridge login --url https://mcp.example.com/mcp')
    .action(login);
}

async function login(flags: LoginFlags): Promise<void> {
  const { signal, release } = interruption('Cancelling the sign-in…');
  try {
    await signIn(flags.url, {
      ...flags,
      headers: headersOf(flags),
      signal,
      // The user can still open the address that was printed.
      openBrowser: (url) => launchBrowser(url).catch((error: Error) => say(error.message)),
      onStep({ kind, text, url }) {
        if (kind === 'done') void print(revealInline(text));
        else say(text);
        if (url) say(`If no browser opens, go to ${url}`);
      },
    });
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    release();
  }
}
