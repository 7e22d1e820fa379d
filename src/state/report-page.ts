declare global {
  /** Set by the first script of a saved report. See packaging/report-template.ts. */
  var splitscopeReport: string | undefined;
}

/** Where this page is itself a saved report: its text, as it was loaded. It has no server, and so no examples or lessons. */
export const REPORT_PAGE = globalThis.splitscopeReport;
