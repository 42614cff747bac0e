import { createRequire } from 'node:module';
import { styleText } from 'node:util';
import type stringWidth from 'string-width';
import { readableJson } from '../../shared/json/escape-invisible';
import { disarmCiCommands, revealInvisible } from '../../shared/text/invisible';
import { builtFile } from '../files/paths';

export type Style = Parameters<typeof styleText>[0];

export interface Column {
  title: string;
  right?: boolean;
}

/** Colours text only on a terminal that wants colour. */
export function paint(style: Style, text: string): string {
  const { stdout } = process;
  return stdout.isTTY && stdout.hasColors() ? styleText(style, text) : text;
}

/** ASCII, and the signs that our own reports use. */
const ONE_COLUMN_EACH = /^[ -~·×–—…≈−›→]*$/;
let measureWidth: typeof stringWidth | undefined;

/** The library's tables of emoji would slow the start of every command, so it is loaded when a cell needs it. */
function widthOf(cell: string): number {
  if (ONE_COLUMN_EACH.test(cell)) return cell.length;
  measureWidth ??= createRequire(import.meta.url)(builtFile('string-width.js')) as typeof stringWidth;
  return measureWidth(cell);
}

export function columnWidths(columns: Column[], rows: Iterable<string[]>): number[] {
  const widths = columns.map(({ title }) => title.length);
  for (const cells of rows)
    cells.forEach((cell, index) => (widths[index] = Math.max(widths[index]!, widthOf(cell))));
  return widths;
}

export function alignRow(columns: Column[], widths: number[], cells: string[]): string {
  const padded = cells.map((cell, index) => {
    const padding = ' '.repeat(Math.max(0, widths[index]! - widthOf(cell)));
    return columns[index]?.right ? padding + cell : cell + padding;
  });
  return padded.join('  ').trimEnd();
}

export function titleRow(columns: Column[], widths: number[]): string {
  const titles = columns.map(({ title }) => title);
  return paint('dim', alignRow(columns, widths, titles));
}

/** The lines of an aligned table. A server's text must have been through `revealInline`. */
export function table(columns: Column[], rows: string[][]): string[] {
  const widths = columnWidths(columns, rows);
  return [titleRow(columns, widths), ...rows.map((cells) => alignRow(columns, widths, cells))];
}

/** Writes to stdout with backpressure. False once the reader has gone, as `head` does. */
export function print(text: string): Promise<boolean> {
  // The callback hears of the error too. Without a listener it would end the process with a stack trace.
  process.stdout.off('error', ignore).on('error', ignore);
  return new Promise((resolve, reject) => {
    process.stdout.write(disarmed(text), (error?: NodeJS.ErrnoException | null) => {
      if (!error || error.code === 'EPIPE') resolve(!error);
      else reject(new Error(`Cannot write the output: ${error.message}`));
    });
  });
}

export function printJson(value: unknown): Promise<boolean> {
  return print(readableJson(value));
}

/** Writes one or more lines to stderr. */
export function printError(text: string): void {
  process.stderr.write(`${disarmed(revealInvisible(text))}\n`);
}

export function warn(warnings: string[]): void {
  for (const warning of warnings) printError(`warning: ${warning}`);
}

function disarmed(text: string): string {
  return disarmCiCommands(text, (character) => `\\${character}`);
}

function ignore(): void {}
