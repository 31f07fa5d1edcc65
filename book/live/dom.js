// Small parts of the page. A string that is given to any but `showMarkup` becomes text, never markup.

/**
 * @template {"a" | "button" | "div" | "form" | "input" | "li" | "p" | "script" | "select" | "span" | "ul"} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export const box = (className, ...children) => make("div", { className }, ...children);

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export const button = (text, onclick, properties = {}) => make("button", { type: "button", onclick, ...properties }, text);

/**
 * A field for a line of flags or a command.
 * @param {string} ariaLabel
 * @param {string} value
 * @param {(value: string) => void} changed
 */
export function field(ariaLabel, value, changed) {
  const input = make("input", { type: "text", ariaLabel, value, spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  input.oninput = () => changed(input.value);
  return input;
}

/**
 * Fills a menu, which is hidden unless it offers a choice.
 * @param {HTMLSelectElement} menu
 * @param {string[]} names
 * @param {number} chosen
 */
export function offer(menu, names, chosen) {
  menu.replaceChildren(...names.map((name) => new Option(name)));
  menu.selectedIndex = chosen;
  menu.hidden = names.length < 2;
}

/** A row of tabs, which is one stop for the Tab key; the arrow keys move within it. */
export class Tabs {
  /**
   * @param {string} ariaLabel
   * @param {(name: string) => void} choose
   */
  constructor(ariaLabel, choose) {
    this.choose = choose;
    this.element = make("div", { className: "tabs", role: "tablist", ariaLabel });
    this.element.onkeydown = (event) => {
      const tabs = [...this.element.querySelectorAll("button")];
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const next = tabs.at((tabs.findIndex((tab) => tab === event.target) + step) % tabs.length);
      next?.focus();
      next?.click();
    };
  }

  /**
   * @param {string[]} names
   * @param {string | undefined} chosen
   * @param {Set<string | undefined>} faulty Those to flag.
   */
  show(names, chosen, faulty = new Set()) {
    let tabs = [...this.element.querySelectorAll("button")];
    // They are kept when they can be, so that the one with the focus keeps it.
    if (tabs.length !== names.length || tabs.some((tab, index) => tab.textContent !== names[index])) {
      tabs = names.map((name) => button(name, () => this.choose(name), { role: "tab" }));
      this.element.replaceChildren(...tabs);
    }
    tabs.forEach((tab, index) => {
      tab.ariaSelected = String(names[index] === chosen);
      tab.tabIndex = names[index] === chosen ? 0 : -1;
      tab.classList.toggle("faulty", faulty.has(names[index]));
    });
  }
}

/**
 * Shows markup that isel made. Most edits change a few lines of a long result, so only the parts
 * that differ are replaced. The browser then lays out little, and the reader's place is kept.
 * @param {Element} element
 * @param {string} html
 */
export function showMarkup(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

/**
 * @param {Node} shown
 * @param {Node} wanted
 */
function patchChildren(shown, wanted) {
  const [old, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
  for (const node of old.slice(fresh.length)) node.remove();
  fresh.forEach((node, index) => {
    const there = old[index];
    if (!there) shown.appendChild(node);
    else if (there.isEqualNode(node)) return;
    else if (there.cloneNode().isEqualNode(node.cloneNode())) patchChildren(there, node);
    else there.replaceWith(node);
  });
}
