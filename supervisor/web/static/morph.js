// Makes a part of the page match a newer copy. Elements stay in place, and with them the scroll
// position, the focus, what is folded and what is half typed.

const same = (a, b) => a.nodeName === b.nodeName && (a.id ?? "") === (b.id ?? "");

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("input, textarea, select") || old.isEqualNode(fresh)) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  const kept = new Map([...old.children].map((child) => [child.id, child]));
  let next = old.firstChild;
  for (const node of wanted) {
    const twin = node.id ? kept.get(node.id) : next && same(next, node) ? next : null;
    // What comes before a kept element goes, as moving the element would take its focus.
    while (twin && next && next !== twin && !next.id) {
      const stale = next;
      next = next.nextSibling;
      stale.remove();
    }
    if (twin && twin === next) next = next.nextSibling;
    else old.insertBefore(twin ?? node, next);
    if (twin) morph(twin, node);
  }
  while (next) {
    const stale = next;
    next = next.nextSibling;
    stale.remove();
  }
}
