import { InputError } from "../../module/input-error.ts";
import { type Container, type Fields, type Member, startsWith } from "./container.ts";

const HEADER_BYTES = 60;
const MAX_NAME_BYTES = 1024;

/** A static library: GNU, BSD or Windows. */
export const archive: Container = {
  noun: "an archive",
  recognises: (bytes) => startsWith(bytes, "!<arch>\n") || startsWith(bytes, "!<thin>\n"),
  members,
};

function* members(file: Fields): Generator<Member> {
  if (startsWith(file.head, "!<thin>")) {
    throw new InputError(`${file.path} is a thin archive, which holds only the names of its object files.`, {
      hint: "Open those files instead: `ar t` lists them.",
    });
  }
  let longNames = file.part(0, 0);
  for (let offset = 8; offset < file.length;) {
    const [title, size] = [file.text(offset, 16).trimEnd(), file.text(offset + 48, 12)];
    if (!/^\d+ *`\n$/.test(size)) throw file.damaged(`there is no member at byte ${offset}`);
    const data = file.part(offset + HEADER_BYTES, parseInt(size));
    offset += HEADER_BYTES + data.length + (data.length % 2);

    if (title === "//") longNames = data;
    else if (/^\/\d+$/.test(title)) {
      yield { name: longNames.name(Number(title.slice(1)), MAX_NAME_BYTES).split(/\/?\n/)[0], bytes: data };
    } else if (/^#1\/\d+$/.test(title)) {
      // BSD puts a long name in front of the data.
      const length = Number(title.slice(3));
      yield { name: data.name(0, Math.min(length, MAX_NAME_BYTES)), bytes: data.part(length) };
    } else if (!title.startsWith("/")) yield { name: title.replace(/\/$/, ""), bytes: data };
  }
}
