// Brings the open page up to date with a newer one. The server draws all HTML, and this file only
// moves it into place. What has not changed is left alone, so it neither flickers nor plays its
// animation again.
//
// An element is replaced as a whole, unless it holds elements with `data-part`. Then its children
// are compared one by one. A row of a list has `data-key`, and glides unless its list has `data-still`.

/** @typedef {(page: Document) => void | (() => void)} Listener */

const GLIDE = { duration: 450, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const SCRIPT_WAIT_MS = 300;
/** What a form's answer has told the player. It stays while polls redraw the page around it. */
export const REMARKS = "main > .notice, main > .alert";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/**
 * Each element's HTML as the server sent it, since scripts change clocks and classes.
 * @type {WeakMap<Element, string>}
 */
const sources = new WeakMap();
/** @type {Listener[]} */
const listeners = [];

remember(main);

/**
 * @param {Listener} listener It gets each newer page before that is shown. A function that it
 * returns is called afterwards.
 */
export function onPatch(listener) {
  listeners.push(listener);
}

/**
 * Loads the styles and scripts of a page that is about to be shown.
 * @param {Document} page
 * @param {AbortSignal} signal
 */
export async function loadAssets(page, signal) {
  const loaded = new Set(stylesheetsOf(document).filter(({ sheet }) => sheet).map(({ href }) => href));
  const styles = stylesheetsOf(page).filter(({ href }) => !loaded.has(href)).map(({ href }) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", media: "not all", href });
    link.addEventListener("error", () => link.remove());
    document.head.append(link);
    return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
  });
  // A game can be played without its own scripts, so they must not hold it back while its clock runs.
  const imports = Promise.allSettled([...page.scripts].map(({ src }) => import(src)));
  const scripts = Promise.race([imports, new Promise((done) => setTimeout(done, SCRIPT_WAIT_MS))]);
  await new Promise((done, fail) => {
    signal.addEventListener("abort", fail);
    Promise.all([...styles, scripts]).then(done, fail);
  });
}

/**
 * @param {Document} page
 * @param {boolean} whole Whether to replace everything, as for a page with another address.
 */
export function patchPage(page, whole) {
  const afterwards = listeners.map((listener) => listener(page));
  const wanted = new Set(stylesheetsOf(page).map(({ href }) => href));
  for (const link of stylesheetsOf(document)) link.media = wanted.has(link.href) ? "" : "not all";
  document.title = page.title;
  // This link leads back to the page's address.
  const language = page.querySelector(".foot a[lang]")?.getAttribute("href");
  if (language) document.querySelector(".foot a[lang]")?.setAttribute("href", language);

  const remarks = [...page.querySelectorAll(REMARKS)];
  for (const remark of remarks) remark.remove();
  if (whole) {
    main.replaceChildren();
    sources.delete(main);
  }
  patch(main, page.querySelector("main") ?? main);
  main.prepend(...remarks);
  for (const callback of afterwards) callback?.();
}

/**
 * @param {Element} element
 * @param {Element} fresh The same element of a newer page.
 */
export function patch(element, fresh) {
  const source = fresh.outerHTML;
  if (sources.get(element) === source || (!hasParts(fresh) && isInUse(element, fresh))) return;
  for (const name of element.getAttributeNames()) if (!fresh.hasAttribute(name)) element.removeAttribute(name);
  for (const { name, value } of fresh.attributes) element.setAttribute(name, value);
  if (hasParts(fresh)) patchChildren(element, fresh);
  else replaceContent(element, fresh);
  sources.set(element, source);
}

/**
 * Makes the next patch redraw an element, whatever it shows.
 * @param {Element} element
 */
export function forget(element) {
  element.removeAttribute("data-version");
  for (const each of [main, element, ...element.querySelectorAll("*")]) sources.delete(each);
}

/**
 * A message like the refusals that the server draws.
 * @param {string | null | undefined} textContent
 */
export function createAlert(textContent) {
  const alert = Object.assign(document.createElement("p"), { className: "alert", textContent });
  alert.setAttribute("role", "alert");
  return alert;
}

/** @param {Document} page */
function stylesheetsOf(page) {
  return [...page.querySelectorAll("link")].filter(({ rel }) => rel === "stylesheet");
}

/** @param {Element} element */
function hasParts(element) {
  return element.matches("main") || element.querySelector("[data-part]") !== null;
}

/** @param {Element} element */
function remember(element) {
  sources.set(element, element.outerHTML);
  if (hasParts(element)) for (const child of element.children) remember(child);
}

/**
 * A match at the same version keeps a half-made choice, and whoever answers a question is left to finish.
 * @param {Element} element
 * @param {Element} fresh
 */
function isInUse(element, fresh) {
  if (fresh.hasAttribute("data-version")) {
    return ["data-status", "data-version", "data-held"].every((name) => element.getAttribute(name) === fresh.getAttribute(name));
  }
  return element.matches("[data-part]") && element.querySelector("details[open]") !== null;
}

/**
 * @param {Element} parent
 * @returns {Map<string, Element>} Its children, under names that hold from one page to the next.
 */
function childrenOf(parent) {
  const children = new Map();
  for (const child of parent.children) {
    let name = child.getAttribute("data-part") ?? (child.id || `${child.tagName}.${child.className}`);
    while (children.has(name)) name += "+";
    if (!child.matches(REMARKS)) children.set(name, child);
  }
  return children;
}

/**
 * @param {Element} parent
 * @param {Element} fresh
 */
function patchChildren(parent, fresh) {
  const [present, wanted] = [childrenOf(parent), childrenOf(fresh)];
  for (const [name, child] of present) if (!wanted.has(name)) child.remove();
  /** @type {Element | null} */
  let following = null;
  for (const [name, freshChild] of [...wanted].reverse()) {
    const child = present.get(name) ?? freshChild;
    if (child === freshChild) remember(child);
    else patch(child, freshChild);
    if (child.parentElement !== parent || child.nextElementSibling !== following) parent.insertBefore(child, following);
    following = child;
  }
}

/**
 * Keeps the focus and any open question. Rows glide from where they were: a new one gets the class
 * `new`, and one with more points `scored`.
 * @param {Element} element
 * @param {Element} fresh
 */
function replaceContent(element, fresh) {
  const measureRows = () => [...element.querySelectorAll("[data-key]")].map((row) => ({ row, box: row.getBoundingClientRect() }));
  const before = new Map(measureRows().map((each) => [each.row.getAttribute("data-key"), each]));
  const focused = element.contains(document.activeElement) && document.activeElement?.closest("[id]");
  const caret = focused instanceof HTMLInputElement ? focused.selectionStart : null;
  for (const { id } of element.querySelectorAll("details[open][id]")) fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  element.replaceChildren(...fresh.childNodes);
  const again = focused && document.getElementById(focused.id);
  if (again) ((again.matches("details") && again.querySelector("summary")) || again).focus({ preventScroll: true });
  if (again instanceof HTMLInputElement && caret !== null) again.setSelectionRange(caret, caret);

  const still = element.hasAttribute("data-still") || matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const { row, box } of measureRows()) {
    const old = before.get(row.getAttribute("data-key"));
    row.classList.toggle("new", !old);
    if (!old) continue;
    row.classList.toggle("scored", old.row.getAttribute("data-points") !== row.getAttribute("data-points"));
    const [x, y] = [old.box.x - box.x, old.box.y - box.y];
    if (!still && (x || y)) row.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, GLIDE);
  }
}
