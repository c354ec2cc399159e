import { renderCsv } from './csv.ts';
import { renderHtml } from './html.ts';
import { renderJson } from './json.ts';
import { renderTable } from './table.ts';

/** Each gives the report in pieces. */
export const RENDERERS = { table: renderTable, json: renderJson, csv: renderCsv, html: renderHtml };

export type ReportFormat = keyof typeof RENDERERS;
export const REPORT_FORMATS = Object.keys(RENDERERS) as ReportFormat[];
