import { basename, dirname, resolve } from 'node:path';
import { messageOf } from '../../shared/errors';
import { readTextFile } from '../files/read-text-file';
import type { AddOnValue } from './known/add-on';
import type { System, VariableSyntax } from './known/host-facts';

export interface Scope extends System {
  variables: readonly VariableSyntax[];
  project: string | null;
  /** The config that holds the entry, unless it was pasted. */
  file?: string;
  /** Those of the plugin, extension or bundle that it comes with. */
  values?: Record<string, AddOnValue>;
}

const REFERENCE = /\$\{([^{}]*)\}|\$([A-Za-z_]\w*)|%([A-Za-z_]\w*)%/g;
const PLAIN_REFERENCE = /\{(env|file):([^{}]+)\}/g;

/** Fills in one entry's variables as its host would. What cannot be filled in stays as it is written. */
export class Variables {
  /** The first reason why the entry cannot be launched. */
  problem: string | null = null;

  constructor(private readonly scope: Scope) {}

  /** A variable that only `serverEnv` has stays as written, for the server to fill in, as mcp-remote does. */
  expand(text: string, serverEnv: Record<string, string> = {}): string {
    if (this.has('plain-braces')) {
      const folder = this.scope.file && dirname(this.scope.file);
      return text.replace(
        PLAIN_REFERENCE,
        (whole, kind: string, name: string) =>
          (kind === 'env' ? this.required(name) : this.fileText(name, folder)) ?? whole,
      );
    }
    return text.replace(REFERENCE, (whole, braced?: string, bare?: string, percent?: string) => {
      const name = (braced ?? bare ?? percent)!;
      if (Object.hasOwn(serverEnv, name) && this.optional(name) === undefined) return whole;
      if (braced !== undefined) return this.braced(braced) ?? whole;
      if (!this.has('bare') || (percent && this.scope.platform !== 'win32')) return whole;
      return this.required(name) ?? whole;
    });
  }

  /** One argument, or several if it names a list. */
  words(text: string, serverEnv: Record<string, string>): string[] {
    const own = this.own(/^\$\{([^{}]*)\}$/.exec(text)?.[1] ?? '');
    return Array.isArray(own) ? own : [this.expand(text, serverEnv)];
  }

  optional(name: string): string | undefined {
    const own = this.own(name);
    if (typeof own === 'string') return own;
    if (own && 'problem' in own) return this.refuse(own.problem);
    const { env, platform } = this.scope;
    const same = (other: string): boolean =>
      platform === 'win32' ? other.toUpperCase() === name.toUpperCase() : other === name;
    return Object.entries(env).find(([other]) => same(other))?.[1];
  }

  required(name: string): string | undefined {
    return (
      this.optional(name) ??
      this.refuse(`It needs the variable ${name}, which is not set. Set it in your shell's profile.`)
    );
  }

  /** A path in the entry, as an absolute one. */
  path(text: string, from = this.scope.project): string {
    const { home } = this.scope;
    return resolve(
      from ?? home,
      this.expand(text).replace(/^~(?=$|[/\\])/, () => home),
    );
  }

  refuse(problem: string): undefined {
    this.problem ??= problem;
    return undefined;
  }

  private own(name: string): AddOnValue | undefined {
    const { values = {} } = this.scope;
    return Object.hasOwn(values, name) ? values[name] : undefined;
  }

  private has(syntax: VariableSyntax): boolean {
    return this.scope.variables.includes(syntax);
  }

  private braced(inside: string): string | undefined {
    if (this.own(inside) !== undefined) return this.optional(inside);
    const [, name, fallback] = /^([A-Za-z_]\w*)(?::-(.*))?$/s.exec(inside) ?? [];
    if (this.has('env') && inside.startsWith('env:')) return this.required(inside.slice('env:'.length));
    if (this.has('file') && inside.startsWith('file:')) return this.fileText(inside.slice('file:'.length));
    if (this.has('editor') && /^(?:input|command|config|workspaceFolder):/.test(inside)) {
      return this.refuse(
        `Only the host can fill in \${${inside}}. Watch it in the host, or enter the value yourself.`,
      );
    }
    if (
      this.has('editor') &&
      /^(?:userHome|pathSeparator|\/|workspace(?:Folder|Root)(?:Basename)?)$/.test(inside)
    ) {
      return this.editorValue(inside);
    }
    if (!this.has('braces') || name === undefined) return undefined;
    return fallback === undefined ? this.required(name) : this.optional(name) || fallback;
  }

  private editorValue(name: string): string | undefined {
    const { home, platform, project } = this.scope;
    if (name === 'userHome') return home;
    if (!name.startsWith('workspace')) return platform === 'win32' ? '\\' : '/';
    if (project !== null) return name.endsWith('Basename') ? basename(project) : project;
    return this.refuse(
      `\${${name}} is the folder that the host has open. Watch it in the host, or enter a folder yourself.`,
    );
  }

  private fileText(path: string, from?: string): string | undefined {
    try {
      return readTextFile(this.path(path, from)).trim();
    } catch (error) {
      return this.refuse(messageOf(error));
    }
  }
}
