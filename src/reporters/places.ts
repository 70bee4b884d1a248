/** False for a path, as the user sees it, that is under home or absolute. */
export function isInRepository(path: string): boolean {
  return !/^(?:~(?:\/|$)|\/|[A-Za-z]:\/)/.test(path);
}

/** A path as a relative URL, safe between Markdown's brackets too. */
export function encodePath(path: string): string {
  return Buffer.from(path)
    .toString("latin1")
    .replace(/[^\w./~-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`);
}
