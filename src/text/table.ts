/** Lines with the columns aligned. `style` gets each cell after it is padded. */
export function table(
  rows: readonly string[][],
  style: (cell: string, column: number) => string = (cell) => cell,
): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return rows.map((row) =>
    row
      .map((cell, column) => style(column < row.length - 1 ? cell.padEnd(widths[column]!) : cell, column))
      .join("  ")
      .trimEnd(),
  );
}
