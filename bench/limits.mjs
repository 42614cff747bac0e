// Tries the limits at their real size, under a cap on memory and time, and times patterns on hostile text.
//
//   npm run bench -- limits [--only TEXT] [--json]
import { parseArgs } from 'node:util';
import { frameTrials } from './limits/frames.mjs';
import { patternTrials } from './limits/patterns.mjs';

const { values } = parseArgs({ strict: false, options: { only: { type: 'string', default: '' } } });
const results = [];
for (const { name, run } of [...frameTrials, ...patternTrials]) {
  if (!name.includes(values.only)) continue;
  const { met, detail } = await run().catch((error) => ({
    met: false,
    detail: error.message.split('\n')[0],
  }));
  results.push({ name, met, detail });
  if (!values.json) console.log(`${met ? 'met   ' : 'missed'}  ${name.padEnd(46)}${detail}`);
}
if (values.json) console.log(JSON.stringify(results, null, 2));
if (results.some(({ met }) => !met)) process.exitCode = 1;
