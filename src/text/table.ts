/** Lines with the columns aligned. `style` gets each cell after it is padded. */
export function table(rows: readonly string[][], style?: (cell: string, column: number) => string): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (let column = 0; column < row.length; column++)
      widths[column] = Math.max(widths[column] ?? 0, row[column]!.length);
  return rows.map((row) => {
    let line = "";
    for (let column = 0; column < row.length; column++) {
      const isLast = column === row.length - 1;
      const cell = isLast ? row[column]! : row[column]!.padEnd(widths[column]!);
      line += (style ? style(cell, column) : cell) + (isLast ? "" : "  ");
    }
    return row.at(-1) ? line : line.trimEnd();
  });
}
