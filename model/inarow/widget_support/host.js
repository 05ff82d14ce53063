// What a widget needs of the notebook that holds it: the keys, the kernel and the still picture.

const PATIENCE = 700; // ms without an answer, after which the reader is told of the wait
const GONE = "A still picture, as the kernel has stopped. Run the cell again.";
const NO_SHORTCUTS = "data-lm-suppress-shortcuts"; // JupyterLab runs none within such an element

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children); // strings are added as text, never as HTML
  return element;
}

// Keys pressed within `root` are the widget's, but for those that run a cell or save the notebook.
// `press` is given each key and its target, and says whether it has used it.
function keepKeys(root, press) {
  root.tabIndex = -1; // so that a click on any part of it leaves the focus within
  root.addEventListener("keydown", (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    const letter = isCommand ? event.key.toLowerCase() : "";
    const runsACell = event.key === "Enter" && (isCommand || event.shiftKey || event.altKey);
    const isTheNotebooks = runsACell || letter === "s";
    // A shortcut for whatever has the focus matches the target first, so that needs the mark too.
    for (const each of [root, event.target]) each.toggleAttribute(NO_SHORTCUTS, !isTheNotebooks);
    if (isTheNotebooks) return;
    if (event.key === "Escape") {
      root.closest(".jp-Cell")?.focus();
    } else if (letter === "z" || letter === "y") {
      event.preventDefault(); // or the browser would undo the last edit of some other cell
      if (letter === "z" && !event.shiftKey) press("Undo", event.target);
    } else if (!isCommand && !event.altKey && press(event.key, event.target)) {
      event.preventDefault();
    }
  });
}

// If `root` shrank while the reader is clicking, the page could scroll. So it does that only after.
function heightKeeper(root) {
  let timer = null;
  return () => {
    root.style.minHeight = `${root.offsetHeight}px`;
    clearTimeout(timer);
    timer = setTimeout(() => (root.style.minHeight = ""), PATIENCE);
  };
}

// Jupyter has an event for a restart, but none for a shutdown, which looks like a long wait.
// So this gives a test of whether the kernel that drew the widget has been shut down.
function shutdownTest(model) {
  const kernelNow = () => model.widget_manager?.kernel;
  const kernel = kernelNow();
  return () => Boolean(kernel) && (kernelNow()?.id !== kernel.id || kernelNow().status === "dead");
}

// The output just above is a still picture, for when there is no kernel. Gives a way to stop.
function hideStillWhenShown(root) {
  const shown = new ResizeObserver(() => {
    for (let node = root, depth = 0; node && depth < 6; node = node.parentElement, depth++) {
      const still = node.previousElementSibling?.querySelector(".inarow-still");
      if (still) {
        still.hidden = true;
        return;
      }
    }
  });
  shown.observe(root);
  return () => shown.disconnect();
}
