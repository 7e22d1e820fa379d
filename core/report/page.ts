/** The built site has the page that a report is made from under this name. */
export const TEMPLATE_NAME = "report-template.html";

/** `page` is that template, or another report. */
export function reportHtml(page: string, blocks: readonly string[]): string {
  return page.replace(/(?<=<!--builds-->).*?(?=<!--\/builds-->)/s, () => `\n${blocks.join("")}`);
}
