// Updates a part of the page to match a newer copy of it. Existing elements are kept, which preserves
// the scroll position, the focus, which sections are open, and half-typed text.

const same = (a, b) => a.nodeName === b.nodeName && (a.id ?? "") === (b.id ?? "");

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("input, textarea, select, [data-keep]") || old.isEqualNode(fresh)) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open" || name === "disabled") continue;
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  if (old.matches("[data-src]")) return; // lazy.js fills it
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  const kept = new Map([...old.children].map((child) => [child.id, child]));
  let next = old.firstChild;
  for (const node of wanted) {
    const existing = node.id ? kept.get(node.id) : next && same(next, node) ? next : null;
    // Remove the nodes before a kept element instead of moving the element, which would lose its focus.
    while (existing && next && next !== existing && !next.id) {
      const stale = next;
      next = next.nextSibling;
      stale.remove();
    }
    if (existing && existing === next) next = next.nextSibling;
    else old.insertBefore(existing ?? node, next);
    if (existing) morph(existing, node);
  }
  while (next) {
    const stale = next;
    next = next.nextSibling;
    stale.remove();
  }
}
