// Shows the `view` that Python sends, and sends back what the reader does.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYS = { x: "X", X: "X", o: "O", O: "O", ".": ".", Delete: ".", Backspace: "." };
const NEXT_MARK = { ".": "X", X: "O", O: "." };
const IDLE = 300; // ms without a click, after which the repair is asked for
const PATIENCE = 4000; // ms without an answer, after which the kernel is taken to be gone

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children); // strings are added as text, never as HTML
  return element;
}

// The drawing is replaced, but never the squares over it, so that focus and a half-made click last.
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
    (cursor = square).focus({ preventScroll: true });
  }

  // The mark shows at once. Python's drawing follows.
  function put(mark) {
    const index = squares.indexOf(cursor);
    marks[index] = mark ?? NEXT_MARK[marks[index]];
    const { x, y, width } = cursor.getBBox();
    drawing.insertAdjacentHTML(
      "beforeend",
      `<g class="inarow-sent" transform="translate(${x} ${y}) scale(${width / 10})">` +
        `<rect width="10" height="10"/><text x="5" y="7.5">${marks[index].replace(".", "")}</text></g>`,
    );
    onMark(placeOf(cursor), marks[index]);
  }

  function show(view) {
    const fresh = make("div", { innerHTML: view.board });
    drawing.replaceChildren(...fresh.querySelector(".drawing").children);
    element.querySelector("title").textContent = view.headline;
    fresh.querySelectorAll("[data-row]").forEach((each, n) => (squares[n].ariaLabel = each.ariaLabel));
    marks = [...view.cells];
  }

  function press(key, target) {
    if (!squares.includes(target)) return false;
    moveTo(target);
    const [row, col] = placeOf(target).map((place, axis) => place + (ARROWS[key]?.[axis] ?? 0));
    if (key in ARROWS) moveTo(element.querySelector(`[data-row="${row}"][data-col="${col}"]`));
    else if (key in KEYS || key === "Enter" || key === " ") put(KEYS[key]);
    return true;
  }

  element.onclick = ({ target }) => press("Enter", target);
  return { element, show, press };
}

// A notebook takes plain keys for its own commands, and takes the focus from all but text fields.
function keepKeys(root, press, signal) {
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
    if (still) return (still.hidden = true);
  }
}

function render({ model, el }) {
  const first = model.get("view");
  const board = makeBoard(first.board, (cell, mark) => send({ turn: cell, mark }));
  const verdict = make("div", { className: "inarow-verdict", ariaLive: "polite" });
  const repair = make("div", { className: "inarow-repair" });
  const note = make("p", { className: "inarow-note", role: "status" });
  const slider = make("input", { type: "range", min: 0, ariaLabel: "moves played" });
  const count = make("span");
  const steps = make("label", {}, slider, count);
  const undo = make("button", { type: "button", onclick: () => send({ undo: true }) }, "Undo");
  const switches = first.rules.map(([name, sentence], place) => {
    const box = make("input", { type: "checkbox", onchange: () => send({ switch: place }) });
    return make("label", { title: sentence }, box, name);
  });
  const rules = make("fieldset", {}, make("legend", {}, "Rules"), ...switches);
  const controls = make("div", { className: "inarow-steps" }, steps, undo);
  const words = make("div", { className: "inarow-words" }, rules, note, verdict, repair);
  const root = make("div", { className: "inarow" }, make("div", {}, board.element, controls), words);
  el.append(root);

  let sent = 0; // the number of the last action; a view says which it has `seen`
  let timer;

  function send(action) {
    sent = Math.max(sent, model.get("view").seen) + 1;
    clearTimeout(timer);
    timer = setTimeout(goStill, PATIENCE);
    model.send({ ...action, number: sent });
  }

  function goStill() {
    draw(model.get("view"));
    note.textContent = "A still picture, as the kernel does not answer. Run the cell again.";
  }

  function show() {
    const view = model.get("view");
    note.textContent = "";
    if (view.seen < sent) return; // it would take back what the reader has done since
    clearTimeout(timer);
    draw(view);
    if (view.repair === null) timer = setTimeout(() => model.send({ mend: true }), IDLE);
  }

  function draw(view) {
    root.style.minHeight = `${root.offsetHeight}px`; // if it shrank, the page could scroll
    board.show(view);
    const evidence = view.evidence.map((line) => make("p", {}, line));
    const stuck = make("div", { innerHTML: view.pictures.join("") });
    verdict.replaceChildren(make("p", {}, make("strong", {}, view.headline)), ...evidence, stuck);
    repair.replaceChildren(make("p", {}, view.repair ?? ""), make("div", { innerHTML: view.repaired }));
    steps.style.visibility = view.steps ? "visible" : "hidden";
    Object.assign(slider, { max: view.steps, value: view.step });
    count.textContent = `move ${view.step} of ${view.steps}`;
    undo.ariaDisabled = !view.undoable; // a button that is really disabled loses the focus
    view.rules.forEach(([, , on], place) => (switches[place].firstChild.checked = on));
  }

  const closing = new AbortController();
  const shown = new ResizeObserver(() => hideStill(root));
  slider.oninput = () => send({ step: Number(slider.value) });
  keepKeys(root, board.press, closing.signal);
  shown.observe(root);
  model.on("change:view", show);
  show();
  return () => {
    closing.abort();
    shown.disconnect();
    clearTimeout(timer);
  };
}

export default { render };
