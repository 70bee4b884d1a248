/** Gives one copy of each name. A part of a string would otherwise keep all of that string in memory. */
export function namePool(): (name: string) => string {
  const names = new Map<string, string>();
  return (name) => {
    const known = names.get(name);
    if (known !== undefined) return known;
    const copy = Buffer.from(name).toString();
    names.set(copy, copy);
    return copy;
  };
}
