export function fileNameOf(label: string): string {
  const words = label.match(/[\p{L}\p{N}_]+/gu) ?? ['server'];
  return words.join('-').slice(0, 80);
}
