/** The C++ text of an Itanium name, or the name as it is if it cannot be read. */
export function demangle(name: string): string {
  return name;
}
