import type { Readable } from 'node:stream';
import { secretValuesOf } from '../../shared/secrets';
import type { ProcessSpec } from '../../shared/servers/server-spec';
import { startRecorder } from '../recording/recorder';
import { describeLaunch, launchLabel } from './find-project';
import { forward, type Sink } from './forward';
import type { Exit, ProcessTree } from './process-tree';
import { within } from './within';

export interface RelayOptions extends SessionOptions {
  /** What the server's own variables are added to. By default, our environment. */
  baseEnv?: NodeJS.ProcessEnv;
  onWarning?(this: void, text: string): void;
  /** For our own client. Sees the server's stdout and stderr; once it says yes, they are read no further. */
  isFlood?(this: void, chunk: Buffer): boolean;
}

/** The client's side of a relay. */
interface ClientPipes {
  input: Readable;
  output: Sink;
  errors?: Sink;
}

interface StdioRelay {
  readonly label: string;
  /** The caller closes it, after `ended`. */
  readonly recorder: ReturnType<typeof startRecorder>;
  /** Resolves once the server is gone, its output is handed on and its exit is recorded. Never rejects. */
  readonly ended: Promise<Exit>;
  stop(signal?: NodeJS.Signals): void;
}

const EXIT_AFTER_EOF_MS = 1000;

/** Joins a server that was just started to a client, byte for byte, with a copy for the recorder. */
export function startStdioRelay(
  spec: ProcessSpec,
  tree: ProcessTree,
  options: RelayOptions,
  client: ClientPipes,
): StdioRelay {
  const { launch } = tree;
  const label = options.label || launchLabel(spec);
  const onWarning = options.onWarning ?? ((): void => {});
  const recorder = startRecorder({
    header: {
      label,
      origin: options.origin,
      entry: options.entry,
      transport: 'stdio',
      command: launch.command,
      ...(spec.kind === 'demo'
        ? { demo: spec.version }
        : { ...describeLaunch(spec), cwd: launch.cwd, env_names: Object.keys(spec.env) }),
      redacted: options.redact ?? true,
      bodies: options.bodies ?? true,
    },
    secretValues: secretValuesOf(launch),
    onWarning,
  });

  let over = false;
  const ended = tree.ended.then(({ exit, warning }) => {
    over = true;
    if (warning) {
      recorder.append({ type: 'note', level: 'warning', text: warning });
      onWarning(warning);
    }
    recorder.append({ type: 'exit', ...exit });
    return exit;
  });

  if (tree.pipes) {
    const { stdin, stdout, stderr } = tree.pipes;
    forward(client.input, stdin, (chunk) => over || recorder.observe('client', chunk));
    forward(stdout, client.output, (chunk) => recorder.observe('server', chunk));
    forward(stderr, client.errors, (chunk) => recorder.observe('stderr', chunk));
    const { isFlood } = options;
    for (const pipe of isFlood ? [stdout, stderr] : []) {
      pipe.on('data', (chunk: Buffer) => isFlood?.(chunk) && pipe.destroy());
    }
    // A client's EOF is only passed on: a slow reply may still be coming.
    client.input.on('end', () => stdin.end()).on('error', () => stdin.end());
    // A server's EOF normally comes with its exit. Ending a socket ends it for all who share it, so that is a last resort.
    stdout.on(
      'end',
      () => void within(EXIT_AFTER_EOF_MS, ended).then((exited) => exited || client.output.end()),
    );
    client.output.on('error', () => {
      stdout.destroy();
      tree.stop();
    });
  }
  let isNoted = false;
  const stop = (signal?: NodeJS.Signals): void => {
    if (signal && options.origin === 'run' && !isNoted && !over) {
      isNoted = true;
      recorder.append({ type: 'note', level: 'info', text: `The host sent ${signal}.`, stopping: true });
      // Before the server's turn: some hosts kill us within milliseconds.
      recorder.flush();
    }
    tree.stop(signal);
  };
  return { label, recorder, ended, stop };
}

interface SessionOptions {
  /** By default the package, else the script's or program's name. */
  label?: string;
  origin: string;
  /** The config entry that is being weighed. */
  entry?: string;
  /** Both are on by default. */
  redact?: boolean;
  bodies?: boolean;
}
