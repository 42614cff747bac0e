import { expect, test } from 'vitest';
import { csvCell } from './calls-csv';

test.each([
  ['read-file', 'read-file'],
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-1', "'-1"],
  [' @SUM(A1)', "' @SUM(A1)"],
  ['\t=1', '\\t=1'],
  ['a;=1+1', `"a;'=1+1"`],
  ['a,"b"\r\n', '"a,""b""\\r\\n"'],
  [0, '0'],
  [null, ''],
])('writes %j as %j', (cell, written) => expect(csvCell(cell)).toBe(written));
