// What mdBook's page lacks for a reader with no mouse: arrow keys that scroll a wide block, a
// contents button that takes the focus, and a way past the contents.

(() => {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  /** @param {Element} block */
  const isCut = (block) => block.scrollWidth > block.clientWidth;

  // mdBook would turn the page, from its listener on the document.
  main.addEventListener("keydown", (event) => {
    const block = /** @type {Element} */ (event.target).closest("pre, .table-wrapper, .panels");
    if (["ArrowLeft", "ArrowRight"].includes(event.key) && block && isCut(block)) event.stopPropagation();
  });

  // A listing always takes the focus. A table or a figure needs it only while it scrolls.
  const sizes = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (isCut(target)) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const block of main.querySelectorAll(".table-wrapper, .panels")) sizes.observe(block);

  const contents = /** @type {HTMLElement} */ (document.getElementById("mdbook-sidebar-toggle"));
  contents.tabIndex = 0;
  contents.role = "button";
  contents.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    contents.click();
  });

  // To follow the link would replace the end of the address, where the playground keeps shared work.
  document.querySelector(".skip-link")?.addEventListener("click", (event) => {
    event.preventDefault();
    main.tabIndex = -1;
    main.addEventListener("blur", () => main.removeAttribute("tabindex"), { once: true });
    main.focus();
  });
})();
