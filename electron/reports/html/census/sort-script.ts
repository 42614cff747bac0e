/** Runs in the reader's browser. It makes the buttons itself, so that a page without scripts shows none. */
export const SORT_SCRIPT = `
for (const table of document.querySelectorAll('table.sortable')) {
  const heads = [...table.tHead.rows[0].cells];
  heads.forEach((head, column) => {
    const button = document.createElement('button');
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener('click', () => {
      const numeric = head.classList.contains('number');
      const before = head.getAttribute('aria-sort');
      const descending = before ? before === 'ascending' : numeric;
      for (const other of heads) other.removeAttribute('aria-sort');
      head.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
      const rows = [...table.tBodies[0].rows].sort((first, second) => {
        const [a, b] = [first, second].map((row) => row.cells[column].dataset.value);
        if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
        return (descending ? -1 : 1) * (numeric ? a - b : a.localeCompare(b));
      });
      table.tBodies[0].append(...rows);
    });
  });
}
`;
