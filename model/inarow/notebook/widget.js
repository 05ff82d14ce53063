// Shows the `view` that Python sends, and sends back what the reader does.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYS = { x: "X", X: "X", o: "O", O: "O", ".": ".", Delete: ".", Backspace: "." };
const NEXT_MARK = { ".": "X", X: "O", O: "." };
const IDLE = 300; // ms without a click, after which the repair is asked for
const PATIENCE = 700; // ms without an answer, after which the reader is told of the wait
const WAITING = "Your marks are waiting for the kernel, which is busy.";
const GONE = "A still picture, as the kernel has stopped. Run the cell again.";
const LOOKING = "Looking for the nearest valid board…";

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children); // strings are added as text, never as HTML
  return element;
}

// The drawing is replaced, but never the squares over it, so that focus and a half-made click last.
// `onMark` is told of each mark, and says whether to show it before Python has drawn it.
function makeBoard(svg, onMark) {
  const element = make("div", { className: "inarow-board", innerHTML: svg });
  const squares = [...element.querySelectorAll("[data-row]")];
  const drawing = element.querySelector(".drawing");
  const placeOf = ({ dataset }) => [Number(dataset.row), Number(dataset.col)];
  let cursor = squares[0];
  let marks = [];
  cursor.setAttribute("tabindex", 0);

  function moveTo(square) {
    if (!square) return;
    squares.forEach((each) => each.setAttribute("tabindex", each === square ? 0 : -1));
    cursor = square;
    cursor.focus({ preventScroll: true });
  }

  // With no mark given, it is the one after the mark that is there.
  function put(given) {
    const index = squares.indexOf(cursor);
    const mark = given ?? NEXT_MARK[marks[index]];
    if (mark === marks[index]) return;
    const showsAtOnce = onMark(placeOf(cursor), mark);
    if (!showsAtOnce) return;
    marks[index] = mark;
    const { x, y, width } = cursor.getBBox();
    drawing.insertAdjacentHTML(
      "beforeend",
      `<g class="inarow-sent" transform="translate(${x} ${y}) scale(${width / 10})">` +
        `<rect width="10" height="10"/><text x="5" y="7.5">${mark.replace(".", "")}</text></g>`,
    );
  }

  function show(view) {
    const fresh = make("div", { innerHTML: view.board });
    drawing.replaceChildren(...fresh.querySelector(".drawing").children);
    element.querySelector("title").textContent = view.headline;
    fresh.querySelectorAll("[data-row]").forEach((each, index) => {
      squares[index].ariaLabel = each.ariaLabel;
    });
    marks = [...view.cells];
  }

  function press(key, target) {
    if (!squares.includes(target)) return false;
    moveTo(target);
    if (key in ARROWS) {
      const [row, col] = placeOf(target);
      const [down, across] = ARROWS[key];
      moveTo(element.querySelector(`[data-row="${row + down}"][data-col="${col + across}"]`));
    } else if (key in KEYS || key === "Enter" || key === " ") {
      put(KEYS[key]);
    }
    return true;
  }

  element.onclick = ({ target }) => press("Enter", target);
  return { element, show, press };
}

// A notebook takes plain keys for its own commands, and takes the focus from all but text fields.
function keepKeys(root, press, signal) {
  root.tabIndex = -1; // so that a click on any part of it leaves the focus within
  function onKey(event) {
    const path = event.composedPath(); // unlike event.target, this sees into a shadow root
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    const leaves = ["Tab", "Escape"].includes(event.key) || (event.shiftKey && event.key === "Enter");
    if (!path.includes(root) || isCommand || leaves) return;
    event.stopPropagation();
    if (press(event.key, path[0])) event.preventDefault();
  }
  function onFocus(event) {
    if (event.composedPath().includes(root)) event.stopPropagation();
  }
  window.addEventListener("keydown", onKey, { capture: true, signal });
  for (const type of ["mousedown", "focusin"]) {
    window.addEventListener(type, onFocus, { capture: true, signal });
  }
}

// The output just above is a still picture, for when there is no kernel.
function hideStill(root) {
  for (let node = root, depth = 0; node && depth < 6; node = node.parentElement, depth++) {
    const still = node.previousElementSibling?.querySelector(".inarow-still");
    if (still) {
      still.hidden = true;
      return;
    }
  }
}

// Everything but the board. `send` is given what the reader does.
function makePanels(rules, send) {
  const verdict = make("div", { className: "inarow-verdict", ariaLive: "polite" });
  const repair = make("div", { className: "inarow-repair" });
  const note = make("p", { className: "inarow-note", role: "status" });
  const slider = make("input", { type: "range", min: 0, ariaLabel: "moves played" });
  const count = make("span");
  const steps = make("label", {}, slider, count);
  const undo = make("button", { type: "button" }, "Undo");
  const text = make("input", { type: "text", readOnly: true, spellcheck: false });
  const boxes = rules.map(() => make("input", { type: "checkbox" }));
  const switches = rules.map(([name, sentence], place) => {
    return make("label", { title: sentence }, boxes[place], name);
  });

  slider.oninput = () => send({ step: Number(slider.value) });
  undo.onclick = () => send({ undo: true });
  text.onclick = () => text.select();
  boxes.forEach((box, place) => {
    box.onchange = () => send({ switch: place });
  });

  function show(view) {
    const headline = make("p", {}, make("strong", {}, view.headline));
    const evidence = view.evidence.map((line) => make("p", {}, line));
    const stuck = make("div", { innerHTML: view.pictures.join("") });
    verdict.replaceChildren(headline, ...evidence, stuck);
    const repaired = make("div", { innerHTML: view.repaired });
    repair.replaceChildren(make("p", {}, view.repair ?? LOOKING), repaired);
    text.value = view.text;
    steps.style.visibility = view.steps ? "visible" : "hidden";
    slider.max = view.steps;
    slider.value = view.step;
    count.textContent = `move ${view.step} of ${view.steps}`;
    undo.ariaDisabled = !view.undoable; // a button that is really disabled loses the focus
    view.rules.forEach(([, , isOn], place) => {
      boxes[place].checked = isOn;
    });
  }

  const fieldset = make("fieldset", {}, make("legend", {}, "Rules"), ...switches);
  const asText = make("label", { className: "inarow-text" }, "As text", text);
  return {
    controls: make("div", { className: "inarow-steps" }, steps, undo),
    words: make("div", { className: "inarow-words" }, fieldset, asText, note, verdict, repair),
    note,
    show,
  };
}

function render({ model, el }) {
  const first = model.get("view");
  const board = makeBoard(first.board, sendMark);
  const panels = makePanels(first.rules, send);
  const left = make("div", {}, board.element, panels.controls);
  const root = make("div", { className: "inarow" }, left, panels.words);
  el.append(root);

  let sent = 0; // the number of the last action; a view says which it has `seen`
  let kernelIsGone = false;
  let waitTimer = null;
  let mendTimer = null;

  function sendMark(cell, mark) {
    send({ turn: cell, mark });
    return !kernelIsGone;
  }

  // It is sent even if the kernel seems gone, since a lost connection may have come back.
  function send(action) {
    sent = Math.max(sent, model.get("view").seen) + 1;
    clearTimeout(mendTimer);
    if (kernelIsGone) draw(model.get("view"));
    else waitTimer ??= setTimeout(() => tell(WAITING), PATIENCE);
    model.send({ ...action, number: sent });
  }

  // While there is a note, the verdict is dimmed, as it may not be of the board shown.
  function tell(note) {
    panels.note.textContent = note;
    root.classList.toggle("inarow-stale", note !== "");
  }

  function stopTimers() {
    clearTimeout(waitTimer);
    clearTimeout(mendTimer);
    waitTimer = null;
  }

  function goStill() {
    kernelIsGone = true;
    stopTimers();
    draw(model.get("view"));
    tell(GONE);
  }

  function show() {
    const view = model.get("view");
    if (view.seen < sent) return; // it would take back what the reader has done since
    kernelIsGone = false;
    stopTimers();
    tell("");
    draw(view);
    if (view.repair === null) mendTimer = setTimeout(() => model.send({ mend: true }), IDLE);
  }

  function draw(view) {
    root.style.minHeight = `${root.offsetHeight}px`; // if it shrank, the page could scroll
    board.show(view);
    panels.show(kernelIsGone ? { ...view, repair: view.repair ?? "" } : view);
  }

  const closing = new AbortController();
  const shown = new ResizeObserver(() => hideStill(root));
  keepKeys(root, board.press, closing.signal);
  shown.observe(root);
  model.on("change:view", show);
  model.on("comm_live_update", goStill); // Jupyter's event for a restart; a busy kernel has none
  show();
  return () => {
    closing.abort();
    shown.disconnect();
    stopTimers();
  };
}

export default { render };
