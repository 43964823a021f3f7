/** Gets each cell after it is padded. */
type CellStyle = (cell: string, column: number) => string;

/** Lines with the columns aligned. */
export function table(rows: readonly string[][], style?: CellStyle): string[] {
  const widths = columnWidths(rows);
  return rows.map((row) => alignedRow(row, widths, style));
}

/** The length of the longest cell in each column. */
export function columnWidths(rows: Iterable<readonly string[]>): number[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return widths;
}

/** One line of a table, for a caller that does not hold all the lines at once. */
export function alignedRow(row: readonly string[], widths: readonly number[], style?: CellStyle): string {
  let line = "";
  for (let column = 0; column < row.length; column++) {
    const cell = column < row.length - 1 ? row[column]!.padEnd(widths[column]!) : row[column]!;
    if (column > 0) line += "  ";
    line += style ? style(cell, column) : cell;
  }
  return line.trimEnd();
}
