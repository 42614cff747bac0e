import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from './support/paths';

const css = readFileSync(join(ROOT, 'shared/tokens.css'), 'utf8');

function luminance(channels) {
  const [r, g, b] = channels.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(a, b) {
  const [darker, lighter] = [luminance(a), luminance(b)].sort((x, y) => x - y);
  return (lighter + 0.05) / (darker + 0.05);
}

const hue = ([r, g, b]) => ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360;

const degreesApart = (a, b) => 180 - Math.abs(Math.abs(hue(a) - hue(b)) - 180);

describe.each(['light', 'dark'])('in the %s theme', (theme) => {
  function colour(name) {
    const pair = css.match(new RegExp(`--${name}: light-dark\\(#(?<light>\\w{6}), #(?<dark>\\w{6})\\)`));
    return [...Buffer.from(pair.groups[theme], 'hex')].map((channel) => channel / 255);
  }
  const weights = ['declared', 'delivered', 'model'];

  it.each(weights)('%s cannot be taken for a verdict, or for another weight', (weight) => {
    expect(degreesApart(colour(weight), colour('live'))).toBeGreaterThan(60);
    for (const other of ['flag', 'failure', ...weights.filter((name) => name !== weight)])
      expect(degreesApart(colour(weight), colour(other)), other).toBeGreaterThan(40);
  });

  it.each(weights)('%s can be read on every ground', (weight) => {
    for (const ground of ['bg', 'bg-sunken', 'bg-raised', 'bg-hover', 'bg-selected', `${weight}-soft`])
      expect(contrast(colour(weight), colour(ground)), ground).toBeGreaterThan(4.5);
  });
});
