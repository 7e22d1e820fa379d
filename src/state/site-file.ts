import { InputError } from "../../core/module/input-error.ts";

/** Fetches a file of the site. `name` begins the message if that fails. */
export async function siteFile(url: string, name: string): Promise<Blob> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response.blob();
  throw new InputError(`${name} could not be loaded.`, { hint: "Check that the server still runs, and try again." });
}
