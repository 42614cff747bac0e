import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, screen, type BrowserWindow, type Rectangle } from 'electron';
import { z } from 'zod';

const DEFAULT_SIZE = { width: 1360, height: 860 };
/** How much of the window must be on a screen for its place to be kept. */
const VISIBLE_PIXELS = 100;

const PlacementSchema = z.object({
  version: z.literal(1),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
  maximized: z.boolean(),
});

const placementPath = (): string => join(app.getPath('userData'), 'window.json');

export function rememberedPlacement(): { bounds: Partial<Rectangle>; maximized: boolean } {
  try {
    const placement = PlacementSchema.parse(JSON.parse(readFileSync(placementPath(), 'utf8')));
    if (isOnScreen(placement.bounds)) return placement;
  } catch {
    // The first start, or a damaged file: the default serves.
  }
  return { bounds: DEFAULT_SIZE, maximized: false };
}

export function rememberPlacement(window: BrowserWindow): void {
  const placement = { version: 1, bounds: window.getNormalBounds(), maximized: window.isMaximized() };
  try {
    writeFileSync(placementPath(), JSON.stringify(placement));
  } catch {
    // A full disk must not keep the window from closing.
  }
}

function isOnScreen({ x, y, width, height }: Rectangle): boolean {
  const area = screen.getDisplayMatching({ x, y, width, height }).workArea;
  const across = Math.min(x + width, area.x + area.width) - Math.max(x, area.x);
  const down = Math.min(y + height, area.y + area.height) - Math.max(y, area.y);
  return Math.min(across, down) >= VISIBLE_PIXELS;
}
