// This is ours, not an npm package, because a build with only Go has no npm packages, and its pages update too.

/**
 * Makes an element the same as a fresh copy while keeping its nodes, and with them the focus, what has been typed,
 * what has been unfolded and how far things are scrolled. Children are matched by id, or else by their order.
 */
export function morph(element: Element, fresh: Element): void {
  const focused = document.activeElement;
  patch(element, fresh);
  // A row that has changed places has lost the focus on the way.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function patch(node: Node, fresh: Node): void {
  if (node.isEqualNode(fresh)) return;
  if (!(node instanceof Element && fresh instanceof Element)) {
    node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node instanceof HTMLDetailsElement && node.open) fresh.setAttribute("open", "");
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);

  const spare = new Map<string, ChildNode[]>();
  for (const child of node.childNodes) {
    const kin = spare.get(key(child));
    if (kin) kin.push(child);
    else spare.set(key(child), [child]);
  }
  const children = [...fresh.childNodes].map((child) => {
    const kept = spare.get(key(child))?.shift();
    if (kept) patch(kept, child);
    return kept ?? child;
  });
  for (const child of [...spare.values()].flat()) child.remove();
  arrange(node, children);
}

function key(node: Node): string {
  return `${node.nodeName}#${node instanceof Element ? node.id : ""}`;
}

/** Moves text rather than elements where it can, since moving an element resets its scrolling. */
function arrange(parent: Element, children: ChildNode[]): void {
  let previous: ChildNode | undefined;
  const following = (): ChildNode | null => (previous ? previous.nextSibling : parent.firstChild);
  for (const child of children) {
    while (child instanceof Element && following() instanceof Text) following()?.remove();
    if (following() !== child) parent.insertBefore(child, following());
    previous = child;
  }
}
