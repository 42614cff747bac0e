import type { Command } from 'commander';
import { labelOfUrl, withScheme } from '../../shared/servers/server-url';
import { print, warn } from '../reports/terminal';
import { signOut } from '../sign-in/sign-out';

export function register(program: Command): void {
  program
    .command('logout')
    .summary('sign out of a remote server')
    .description("Deletes this URL's tokens, and revokes them if the authorization server offers that.")
    .requiredOption('--url <url>', "the server's URL, as it was given to login", withScheme)
    .addHelpText('after', '\nExample:\n  weighbridge logout --url https://mcp.example.com/mcp')
    .action(logout);
}

async function logout({ url }: { url: string }): Promise<void> {
  const { wasSignedIn, isRevoked, problem } = await signOut(url);
  const server = labelOfUrl(url);
  if (!wasSignedIn) {
    await print(`You were not signed in to ${server}.`);
    return;
  }
  const fate = isRevoked ? 'deleted and revoked' : 'deleted, but not revoked';
  await print(`Signed out of ${server}. Its tokens are ${fate}.`);
  if (problem) warn([problem]);
}
