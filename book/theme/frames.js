// Gives each frame a button that copies its code, or its command. Pages read the same without it.

/**
 * @param {Element} frame
 * @returns {string}
 */
function textToCopy(frame) {
  const command = frame.querySelector(".command");
  const lines = frame.querySelectorAll("pre:last-of-type .line:not(.gap, .removed)");
  return Array.from(command ? [command] : lines, (part) => part.textContent).join("");
}

for (const frame of navigator.clipboard ? document.querySelectorAll(".frame") : []) {
  const label = frame.matches(".output") ? "Copy command" : "Copy";
  const button = document.createElement("button");
  button.className = "copy";
  button.textContent = label;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(textToCopy(frame));
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1500);
  });
  frame.append(button);
}
