// Shows the card of a name in a TableGen listing, for a mouse, a finger or the keyboard. The cards
// were made when the book was built (xtask/src/book/cards), and nothing in them is taken as markup.

/**
 * @typedef {object} Card
 * @property {string} summary With code between backticks.
 * @property {[string, string][]} rows Each is a label and some code.
 * @property {[string, string][]} links Each is a text, and an address from the book's root.
 */

(() => {
  const NAME = "[data-card]";
  /** In milliseconds: long enough that a passing mouse opens nothing, and can reach the card. */
  const DELAY = 250;
  /** The pixels between a card and the window's edge. */
  const MARGIN = 8;

  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const root = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const stores = Array.from(main.querySelectorAll("script.cards"));
  const box = Object.assign(document.createElement("div"), { id: "name-card", popover: "manual", role: "note" });

  /** @type {HTMLElement | null} */
  let current = null;
  /** Whether a click or a key opened the card, so that the mouse's leaving does not close it. */
  let isPinned = false;
  let timer = 0;

  /**
   * @param {EventTarget | null} target
   * @returns {HTMLElement | null}
   */
  const nameAt = (target) => (target instanceof Element ? target.closest(NAME) : null);
  /** @param {EventTarget | null} target */
  const isInCard = (target) => target instanceof Node && box.contains(target);

  /**
   * @param {string} tag
   * @param {(string | Node)[]} children
   */
  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  /**
   * The page for printing holds every chapter, each followed by its own cards.
   * @param {HTMLElement} name
   * @returns {Card}
   */
  function cardOf(name) {
    const store = stores.find((store) => name.compareDocumentPosition(store) & Node.DOCUMENT_POSITION_FOLLOWING);
    return JSON.parse(store?.textContent ?? "")[Number(name.dataset.card)];
  }

  /** @param {HTMLElement} name */
  function fill(name) {
    const { summary, rows, links } = cardOf(name);
    const sentence = summary.split("`").map((part, index) => (index % 2 ? element("code", part) : part));
    box.replaceChildren(
      element("b", name.textContent ?? ""),
      element("p", ...sentence),
      element("dl", ...rows.flatMap(([label, code]) => [element("dt", label), element("dd", code)])),
      element("footer", ...links.map(([text, address]) => Object.assign(element("a", text), { href: new URL(address, root) }))),
    );
  }

  /** Below the name, or above it if there is no room below and more above. */
  function place() {
    if (!current) return;
    const name = current.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    if (name.bottom < 0 || name.top > clientHeight) return close();
    const [above, below] = [name.top - MARGIN, clientHeight - name.bottom - MARGIN];
    const isAbove = box.scrollHeight > below && above > below;
    box.style.maxHeight = `${isAbove ? above : below}px`;
    box.style.top = `${isAbove ? name.top - box.offsetHeight : name.bottom}px`;
    box.style.left = `${Math.max(MARGIN, Math.min(name.left, clientWidth - box.offsetWidth - MARGIN))}px`;
  }

  /**
   * @param {HTMLElement} name
   * @param {boolean} pinned
   */
  function open(name, pinned) {
    close();
    [current, isPinned] = [name, pinned];
    fill(name);
    // Directly after the listing, so that Tab goes from the name to the card's links.
    name.closest("pre")?.after(box);
    name.setAttribute("aria-describedby", box.id);
    box.showPopover();
    place();
  }

  function close() {
    clearTimeout(timer);
    current?.removeAttribute("aria-describedby");
    [current, isPinned] = [null, false];
    box.remove();
  }

  /**
   * The name that a key leads to from `name`: the next in the text, or the nearest on another line.
   * @param {HTMLElement} name
   * @param {string} key
   * @returns {HTMLElement | undefined} Nothing for any other key.
   */
  function neighbour(name, key) {
    const names = /** @type {HTMLElement[]} */ (Array.from(name.closest("pre")?.querySelectorAll(NAME) ?? []));
    const [before, after] = [names.slice(0, names.indexOf(name)).reverse(), names.slice(names.indexOf(name) + 1)];
    /** @param {HTMLElement[]} others */
    const onNextLine = (others) => {
      const line = others.find((other) => other.closest(".line") !== name.closest(".line"))?.closest(".line");
      const distance = (/** @type {HTMLElement} */ other) => Math.abs(other.offsetLeft - name.offsetLeft);
      return others.filter((other) => line?.contains(other)).sort((a, b) => distance(a) - distance(b))[0];
    };
    /** @type {Record<string, HTMLElement | undefined>} */
    const moves = { ArrowLeft: before[0], ArrowRight: after[0], ArrowUp: onNextLine(before), ArrowDown: onNextLine(after), Home: names[0], End: names.at(-1) };
    return key in moves ? (moves[key] ?? name) : undefined;
  }

  /**
   * A name can take the focus only while it has it, so a listing stays one tab stop.
   * @param {HTMLElement} name
   */
  function focus(name) {
    name.tabIndex = -1;
    name.addEventListener("blur", () => name.removeAttribute("tabindex"), { once: true });
    name.focus();
    name.scrollIntoView({ block: "nearest", inline: "nearest" });
    open(name, true);
  }

  for (const listing of main.querySelectorAll(`pre:has(${NAME})`)) {
    listing.setAttribute("aria-description", "Enter explains the names, and the arrow keys then move among them.");
  }

  main.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const target = /** @type {HTMLElement} */ (event.target);
    const name = isInCard(target) ? current : nameAt(target);
    const starts = event.key === "Enter" && target.matches("pre");
    const next = starts ? nameAt(target.querySelector(NAME)) : name && neighbour(name, event.key);
    if (!next) return;
    // mdBook would turn the page.
    event.stopPropagation();
    event.preventDefault();
    focus(next);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    const listing = (isInCard(event.target) ? current : nameAt(event.target))?.closest("pre");
    close();
    listing?.focus({ preventScroll: true });
  });

  document.addEventListener("focusin", ({ target }) => {
    if (isPinned && !isInCard(target) && !nameAt(target)) close();
  });

  document.addEventListener("pointerover", ({ target, pointerType, buttons }) => {
    if (pointerType === "touch" || isPinned) return;
    clearTimeout(timer);
    // With a button down, the reader is selecting text.
    const name = buttons ? null : nameAt(target);
    if (isInCard(target) || name === current) return;
    timer = window.setTimeout(() => (name ? open(name, false) : close()), DELAY);
  });

  document.addEventListener("click", ({ target }) => {
    const name = nameAt(target);
    if (isInCard(target)) return;
    if (name && getSelection()?.isCollapsed && !(isPinned && name === current)) open(name, true);
    else close();
  });

  addEventListener("hashchange", close);
  addEventListener("resize", place);
  // A listing scrolls too, and that does not bubble.
  addEventListener("scroll", place, { capture: true, passive: true });
})();
