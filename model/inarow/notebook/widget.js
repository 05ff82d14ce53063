// Shows the `view` that Python sends, and sends back what the reader does.
// It runs after widget_support/host.js.
//
// One rule holds while Python has yet to answer: each control shows its effect at once, and what
// is shown is what Python is told. Only the slider cannot, after a change of marks, since the new
// board's moves are not known. So it is disabled until the answer comes.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYS = { x: "X", X: "X", o: "O", O: "O", ".": ".", Delete: ".", Backspace: "." };
const NEXT_MARK = { ".": "X", X: "O", O: "." };
const IDLE = 300; // ms without a click, after which the repair is asked for
const WAITING = "Your changes are waiting for the kernel, which is busy.";
const HAS_KEYS = "Use the arrow keys, X, O, Delete and Ctrl+Z. Esc returns to the notebook.";
const LOOKING = "Looking for the nearest valid board…";

// The drawing is replaced, but never the squares over it, so that focus and a half-made click last.
// `onMark` is told of each mark and the cells shown, and says whether to show it before Python has
// drawn it. `onSketch` is told of each such change.
function makeBoard(svg, onMark, onSketch) {
  const element = make("div", { className: "inarow-board", innerHTML: svg });
  const squares = [...element.querySelectorAll("[data-row]")];
  const drawing = element.querySelector(".drawing");
  const placeOf = ({ dataset }) => [Number(dataset.row), Number(dataset.col)];
  let cursor = squares[0];
  let marks = [];
  let whole = []; // the board at its last move, of which `marks` may show an earlier step
  let moves = []; // that reach it, or null if its marks have changed since Python said
  let history = []; // the earlier boards, so that an undo shows even while the kernel is busy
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
    const showsAtOnce = onMark(placeOf(cursor), mark, marks.join(""));
    if (!showsAtOnce) return;
    history.push(whole);
    change(marks.map((old, place) => (place === index ? mark : old)));
  }

  function change(cells) {
    whole = [...cells];
    moves = null;
    sketchAll(whole);
  }

  function stepTo(step) {
    const played = new Set(moves.slice(0, step));
    sketchAll(whole.map((mark, index) => (played.has(index) ? mark : ".")));
  }

  function sketchAll(cells) {
    cells.forEach(sketch);
    onSketch(marks.join(""), history.length > 0, moves !== null);
  }

  // Shows a mark until Python has drawn it.
  function sketch(mark, index) {
    if (mark === marks[index]) return;
    marks[index] = mark;
    const { x, y, width } = squares[index].getBBox();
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
    whole = [...view.whole];
    moves = view.moves;
    history = [...view.history];
  }

  // A key that the focused control has no use for goes to the square that last had the focus.
  function press(key, target) {
    const isOnASquare = squares.includes(target);
    const isTheControls = key in ARROWS && target.matches('[type="range"], [type="text"]');
    const isTheBoards = isOnASquare || key in ARROWS || key in KEYS;
    if (!isTheBoards || isTheControls || key === "Tab") return false;
    moveTo(isOnASquare ? target : cursor);
    if (key in ARROWS) {
      const [row, col] = placeOf(cursor);
      const [down, across] = ARROWS[key];
      moveTo(element.querySelector(`[data-row="${row + down}"][data-col="${col + across}"]`));
    } else if (key in KEYS || key === "Enter" || key === " ") {
      put(KEYS[key]);
    }
    return true;
  }

  element.onclick = ({ target }) => press("Enter", target);
  return {
    element,
    show,
    press,
    stepTo,
    canUndo: () => history.length > 0,
    undo: () => change(history.pop()),
    focus: () => moveTo(cursor),
  };
}

// Everything but the board. `send` is given what the reader does.
function makePanels({ rules, cols }, send, board) {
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

  let step = 0;
  slider.oninput = () => {
    if (slider.ariaDisabled === "true") {
      slider.value = step;
      return;
    }
    showStep(Number(slider.value));
    send({ step });
  };
  undo.onclick = () => send({ undo: true });
  text.onclick = () => text.select();
  boxes.forEach((box, place) => {
    box.onchange = () => send({ switch: place });
  });

  function showStep(number) {
    step = number;
    slider.value = step;
    count.textContent = `move ${step} of ${slider.max}`;
  }

  // A control that is really disabled loses the focus, so these are only marked as such.
  function showMarks(cells, canUndo, canStep) {
    const rows = cells.match(new RegExp(`.{${cols}}`, "g"));
    text.value = JSON.stringify(rows.join("/")); // with its quotes, so that it pastes as Python
    undo.ariaDisabled = !canUndo;
    slider.ariaDisabled = !canStep;
    if (!canStep) count.textContent = "waiting";
  }

  function show(view) {
    const headline = make("p", {}, make("strong", {}, view.headline));
    const evidence = view.evidence.map((line) => make("p", {}, line));
    const stuck = make("div", { innerHTML: view.pictures.join("") });
    verdict.replaceChildren(headline, ...evidence, stuck);
    const repaired = make("div", { innerHTML: view.repaired });
    repair.replaceChildren(make("p", {}, view.repair ?? LOOKING), repaired);
    if (view.code) repair.append(make("pre", {}, view.code));
    showMarks(view.cells, view.history.length > 0, true);
    if (!view.steps && slider.matches(":focus")) board.focus(); // or hiding it would lose the focus
    steps.style.visibility = view.steps ? "visible" : "hidden";
    slider.max = view.steps;
    showStep(view.step);
    view.rules.forEach(([, , isOn], place) => {
      boxes[place].checked = isOn;
    });
  }

  const fieldset = make("fieldset", {}, make("legend", {}, "Rules"), ...switches);
  const keys = make("p", { className: "inarow-keys" }, HAS_KEYS);
  const asText = make("label", { className: "inarow-text" }, "As text", text);
  return {
    controls: make("div", { className: "inarow-steps" }, steps, undo),
    words: make("div", { className: "inarow-words" }, fieldset, asText, keys, note, verdict, repair),
    note,
    show,
    showMarks,
  };
}

function render({ model, el }) {
  const first = model.get("view");
  const board = makeBoard(first.board, sendMark, (...sketched) => panels.showMarks(...sketched));
  const panels = makePanels(first, send, board);
  const left = make("div", {}, board.element, panels.controls);
  const root = make("div", { className: "inarow" }, left, panels.words);
  el.append(root);

  let sent = 0; // the number of the last action; a view says which it has `seen`
  const isShutDown = shutdownTest(model);
  const keepHeight = heightKeeper(root);
  let kernelIsGone = false;
  let waitTimer = null;
  let mendTimer = null;

  function sendMark(cell, mark, shown) {
    send({ turn: cell, mark, shown });
    return !kernelIsGone;
  }

  // It is sent even if the kernel seems gone, since a lost connection may have come back.
  function send(action) {
    if (action.undo && !board.canUndo()) return;
    sent = Math.max(sent, model.get("view").seen) + 1;
    clearTimeout(mendTimer);
    if (action.undo) board.undo();
    if ("step" in action) board.stepTo(action.step);
    if (kernelIsGone) draw(model.get("view"));
    else waitTimer ??= setTimeout(() => (isShutDown() ? goStill() : tell(WAITING)), PATIENCE);
    model.send({ ...action, number: sent });
  }

  // While changes are waiting, the verdict is dimmed, as it may not be of the board shown.
  function tell(note) {
    panels.note.textContent = note;
    root.classList.toggle("inarow-stale", note === WAITING);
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
    keepHeight();
    board.show(view);
    panels.show(kernelIsGone ? { ...view, repair: view.repair ?? "" } : view);
  }

  function press(key, target) {
    if (key !== "Undo") return board.press(key, target);
    send({ undo: true });
    return true;
  }

  const stopHiding = hideStillWhenShown(root);
  keepKeys(root, press);
  model.on("change:view", show);
  model.on("comm_live_update", goStill); // Jupyter's event for a restart; a busy kernel has none
  show();
  return () => {
    stopHiding();
    stopTimers();
  };
}

export default { render };
