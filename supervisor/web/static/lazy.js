// Fills each element that has a `data-src` once it is unfolded and near the screen, and again when that
// address changes. `data-eager` loads it wherever it is, and `data-live` loads it every second.
// The element then gets a `filled` event.

const AT_ONCE = 2; // requests; the browser's other connections stay free for the user's actions
const loaded = new WeakMap(); // the address that each element shows
const shown = new WeakMap(); // and its HTML
const near = new WeakSet();
const underWay = new Set();

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      isIntersecting ? near.add(target) : near.delete(target);
    }
    loadNext();
  },
  { rootMargin: "1200px" },
);

const parts = (within = document) => [...within.querySelectorAll("[data-src]")];
// A file far from the screen is not laid out inside, so its box is watched, and not the part itself.
const boxOf = (part) => part.closest("details");

function loadNext() {
  const due = parts().filter(
    (part) => loaded.get(part) !== part.dataset.src && !underWay.has(part) && !part.closest("details:not([open])"),
  );
  const wanted = [...due.filter((part) => near.has(boxOf(part))), ...due.filter((part) => "eager" in part.dataset)];
  for (const part of wanted) if (underWay.size < AT_ONCE && !underWay.has(part)) load(part);
}

async function load(part) {
  const address = part.dataset.src;
  underWay.add(part);
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(60000) });
    if (!response.headers.get("content-type").startsWith("text/html")) return;
    const html = await response.text();
    loaded.set(part, address);
    if (html !== shown.get(part)) fill(part, html);
  } catch {
    return; // the page says that the server is gone, and its next update tries again
  } finally {
    underWay.delete(part);
  }
  loadNext();
}

function fill(part, html) {
  const before = part.querySelector("pre");
  const wasScrolledUp = before && before.scrollTop + before.clientHeight < before.scrollHeight - 4;
  const position = [before?.scrollLeft ?? 0, before?.scrollTop];
  part.innerHTML = html; // the server has escaped it
  shown.set(part, html);
  const box = part.querySelector("pre"), failure = box?.querySelector("mark");
  if (failure) box.scrollTop = failure.offsetTop - 60;
  else box?.scrollTo(position[0], wasScrolledUp ? position[1] : box.scrollHeight);
  part.dispatchEvent(new Event("filled", { bubbles: true }));
  watch(part);
}

function watch(within) {
  for (const part of parts(within)) observer.observe(boxOf(part));
  loadNext();
}

document.addEventListener("refreshed", () => watch());
// Each section that starts unfolded fires this too, so hundreds may come at once.
let toggleTimer;
function loadAfterToggles() {
  clearTimeout(toggleTimer);
  toggleTimer = setTimeout(loadNext);
}
document.addEventListener("toggle", loadAfterToggles, true);
setInterval(() => {
  if (document.hidden) return;
  for (const part of document.querySelectorAll("[data-live]")) loaded.delete(part);
  loadNext();
}, 1000);
watch();
