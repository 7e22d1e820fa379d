// LLVM completes the data layout of a GPU target as it reads bitcode, though not as it reads text.

/** What AMDGPU's three kinds of buffer pointer get. */
const BUFFER_POINTERS = { p7: "160:256:256:32", p8: "128:128:128:48", p9: "192:256:256:32" };

/** The layout as that release of LLVM sees it in bitcode. */
export function completedLayout(layout: string, triple: string, version: number): string {
  const parts = layout ? layout.split("-") : [];
  const lacks = (start: string): boolean => !parts.some((part) => part.startsWith(start));
  const isSpir = version >= 19 && /^spir(v?(32|64)|-|$)/.test(triple);
  const isAmd = version >= 22 && /^(amdgcn|amdgpu|r600)/.test(triple);
  if ((isSpir || isAmd) && lacks("G")) parts.push("G1");
  if (isAmd && lacks("m:e")) parts.unshift("m:e");
  if (!isAmd || triple.startsWith("r600")) return parts.join("-");

  if (lacks("ni")) parts.push("ni:7");
  if (/^ni:7(:8)?$/.test(parts.at(-1)!)) parts[parts.length - 1] = "ni:7:8:9";
  for (const [name, sizes] of Object.entries(BUFFER_POINTERS)) if (lacks(name)) parts.push(`${name}:${sizes}`);
  return parts.map((part) => (part === "p8:128:128" ? `p8:${BUFFER_POINTERS.p8}` : part)).join("-");
}
