import { expect, test } from 'vitest';
import { describeHostChange } from './model-change';

const weight = (tokens, fate = 'whole') => ({ tokens, fate, sampled: false });
const describe = (...results) =>
  describeHostChange({ name: 'A', results, definitions: [weight(100), weight(90)] });

test.each([
  [[], '−10', '', true],
  [[[weight(9000), weight(1400)]], '−7.61k', '', true],
  [[[weight(300, 'spilled'), weight(500)]], '+190', 'now whole', true],
  [[[weight(9000), weight(300, 'spilled')]], '−8.71k', 'now spilled', false],
  [
    [
      [weight(300, 'spilled'), weight(310)],
      [weight(9000, 'cut'), weight(9000, 'cut')],
    ],
    '±0',
    'still cut',
    false,
  ],
])(
  'a change at the model sums results and definitions, and names a loss: %#',
  (results, figure, note, isWhole) => {
    expect(describe(...results)).toMatchObject({ figure, note, isWhole });
  },
);
