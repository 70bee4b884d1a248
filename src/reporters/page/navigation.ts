import { type Address, currentAddress } from "./address.ts";

/** Where the reader was in a view, for when Back or Forward returns to it. */
interface Visit {
  scrollY: number;
  /** Whether each fold was open, and the index of the control that had the focus. */
  open: boolean[];
  focused: number;
}

const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];
const folds = (): HTMLElement[] => all("summary, .fold");
const controls = (): HTMLElement[] => all("a, button, select, summary");
const isOpen = (node: HTMLElement): boolean => node.matches("[aria-expanded=true], [open] > summary");

function leave(): Visit {
  return { scrollY, open: folds().map(isOpen), focused: controls().indexOf(document.activeElement as HTMLElement) };
}

function resume({ scrollY, open, focused }: Visit): void {
  for (const [index, node] of folds().entries()) if (isOpen(node) !== open[index]) node.click();
  controls()[focused]?.focus({ preventScroll: true });
  scrollTo(0, scrollY);
}

/** Moves to the section or line that an address names. A menu that led here keeps the focus. */
function arrive({ section }: Address, menu?: string): void {
  const target = document.getElementById(section ?? "line");
  (document.getElementById(menu ?? "") ?? target ?? document.querySelector("h1"))?.focus({ preventScroll: true });
  if (target) target.scrollIntoView();
  else scrollTo(0, 0);
}

/** Renders the address now, and again whenever it changes. The address is the page's only state. */
export function followAddress(render: (address: Address) => void): void {
  const visits = new Map<number, Visit>();
  let shown: number | undefined;
  const show = (): void => {
    if (shown !== undefined) visits.set(shown, leave());
    const menu = document.querySelector("select:focus")?.id;
    if (history.state === null) history.replaceState(Math.random(), "");
    shown = history.state as number;
    const [address, visit] = [currentAddress(), visits.get(shown)];
    render(address);
    if (visit) resume(visit);
    else if (location.hash || visits.size) arrive(address, menu);
  };
  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  // A link to the present address changes nothing, yet should still lead to its place.
  addEventListener("click", ({ target }) => {
    if ((target as Element).closest("a")?.href === location.href) arrive(currentAddress());
  });
  show();
}
