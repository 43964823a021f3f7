import { printable } from "./printable";

/** Gets each cell after it is padded. */
type CellStyle = (cell: string, column: number) => string;

/** Lines with the columns aligned. */
export function table(rows: readonly string[][], style?: CellStyle): string[] {
  const widths = columnWidths(rows);
  return rows.map((row) => alignedRow(row, widths, style));
}

/** A blank line, a heading and an indented table of users' text. It is nothing if there are no rows. */
export function section(heading: string, rows: readonly string[][]): string[] {
  if (rows.length === 0) return [];
  return ["", heading, ...table(rows.map((row) => row.map(printable))).map((line) => `  ${line}`)];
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
    const padded = column < row.length - 1 ? row[column]!.padEnd(widths[column]!) : row[column]!;
    line += (column > 0 ? "  " : "") + (style ? style(padded, column) : padded);
  }
  return line.trimEnd();
}
