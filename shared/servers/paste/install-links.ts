// The links behind a README's "Install" buttons. They are decoded here, and never followed.
import { InputError } from '../../errors';
import { splitAssignment } from '../command-line';
import type { Installed } from './installers';

/** In Markdown or HTML. A link may hold brackets of its own, in pairs. */
const LINK =
  /\b(?:https?|cursor|vscode(?:-insiders)?|lmstudio|goose):(?:(?!\]\()[^\s"`<>()]|\([^\s"<>()]*\))+/g;
/** Of Cursor, VS Code, Visual Studio, LM Studio and Kiro, as their own schemes and on the web. */
const INSTALL_PAGE =
  /^[^?\s]*(?:mcp\/(?:install|add)|install-mcp|mcp-install|add_mcp)\/?\?(?=.*config=|%7B|%257B|\{)/is;
const GOOSE_PAGE = /^(?:goose:\/|https:\/\/[\w.-]+\/goose)\/extension\/?\?/;
const REDIRECT = /^https:\/\/(?:insiders\.)?vscode\.dev\/redirect\/?\?url=/;

/** The install links in a text, each without any redirect around it. */
export function installLinksIn(text: string): string[] {
  const whole = text.trim();
  // A browser's address bar may show the JSON unencoded.
  const links = /^\S+[?=]\{".*\}$/.test(whole) ? [whole] : (whole.match(LINK) ?? []);
  return links
    .map((link) => link.replace(/&(?:amp|#x26|#38);/g, '&').replace(/[.,']$/, ''))
    .map((link) => (REDIRECT.test(link) ? unescaped(link.replace(REDIRECT, '')) : link))
    .filter((link) => INSTALL_PAGE.test(link) || GOOSE_PAGE.test(link));
}

export function readInstallLink(link: string): Installed {
  const query = link.slice(link.indexOf('?') + 1);
  if (/^(?:%7B|%257B|\{)/i.test(query)) return { entry: jsonIn(query) };
  const fields = new URLSearchParams(query);
  const name = fields.get('name') ?? undefined;
  if (!GOOSE_PAGE.test(link)) {
    // Read apart from the other fields, since a plus sign in it is no space.
    return { name, entry: jsonIn(/(?:^|&)config=([^&]*)/.exec(query)?.[1] ?? '') };
  }
  // Goose gives each variable a description, and asks for its value.
  const env = fields.getAll('env').map((text) => [splitAssignment(`${text}=`)[0], '<your value>']);
  const entry = { command: fields.get('cmd'), args: fields.getAll('arg'), url: fields.get('url') };
  return { name, entry: { ...entry, env: Object.fromEntries(env) as unknown } };
}

/** From JSON that is percent-encoded, once or twice, or in Base64. */
function jsonIn(encoded: string): string {
  const once = encoded.startsWith('{') ? encoded : unescaped(encoded);
  const text = once.startsWith('%') ? unescaped(once) : once;
  // A form's encoding writes spaces as plus signs, which then stand outside the strings too.
  if (text.startsWith('{')) return text.includes('":+') ? unescaped(encoded.replaceAll('+', ' ')) : text;
  try {
    const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('The config in that install link cannot be decoded. Copy the whole link again.');
  }
}

/** Text that was cut off inside an escape stays as it is, and is refused as JSON. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
