// Reads one recording for the sake of its index, while the thread that started this one reads another.
import { workerData } from 'node:worker_threads';
import { setHomeFolder } from '../files/paths';
import { withSession } from './open-session';

const { path, home } = workerData as { path: string; home: string };

setHomeFolder(home);
// Whoever opens it next meets the same fault, and reports it.
withSession(path, () => undefined).catch(() => undefined);
