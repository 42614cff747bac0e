/** Matches a whole text in any case. `*` is the only wildcard, so one pass with no backtracking decides. */
export function compileGlob(pattern: string): (text: string) => boolean {
  const [head = '', ...middle] = pattern.toLowerCase().split('*');
  const tail = middle.pop();
  return (original) => {
    const text = original.toLowerCase();
    if (tail === undefined) return text === head;
    if (!text.startsWith(head)) return false;
    let at = head.length;
    for (const piece of middle) {
      at = text.indexOf(piece, at);
      if (at < 0) return false;
      at += piece.length;
    }
    return at <= text.length - tail.length && text.endsWith(tail);
  };
}
