/** Hands a file to the browser's downloads. */
export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may ask where to save before it reads the contents.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
