// Shows the `view` that Python sends, and sends back what the reader does.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children); // strings are added as text, never as HTML
  return element;
}

function render({ model, el }) {
  const board = make("div", { className: "inarow-board" });
  const verdict = make("div", { className: "inarow-verdict" });
  const repair = make("div", { className: "inarow-repair" });
  const slider = make("input", { type: "range", min: 0, ariaLabel: "moves played" });
  const count = make("span");
  const steps = make("label", { className: "inarow-steps" }, slider, count);
  const switches = model.get("view").rules.map(([name, sentence], place) => {
    const box = make("input", { type: "checkbox", onchange: () => model.send({ switch: place }) });
    return make("label", { title: sentence }, box, name);
  });
  const rules = make("fieldset", {}, make("legend", {}, "Rules"), ...switches);
  const words = make("div", { className: "inarow-words" }, verdict, repair, rules);
  const root = make("div", { className: "inarow" }, make("div", {}, board, steps), words);
  verdict.setAttribute("aria-live", "polite");
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the keys for its own
  el.append(root);

  let cursor = [0, 0];
  const cellAt = ([row, col]) => board.querySelector(`[data-row="${row}"][data-col="${col}"]`);

  function moveTo(place, focus = true) {
    if (!cellAt(place)) return;
    cellAt(cursor).removeAttribute("tabindex");
    cursor = place;
    cellAt(cursor).setAttribute("tabindex", 0);
    if (focus) cellAt(cursor).focus({ preventScroll: true });
  }

  function show() {
    const view = model.get("view");
    const hadFocus = board.contains(document.activeElement);
    board.innerHTML = view.board;
    moveTo(cursor, hadFocus);
    const evidence = view.evidence.map((line) => make("p", {}, line));
    const stuck = make("div", { innerHTML: view.pictures.join("") });
    verdict.replaceChildren(make("p", {}, make("strong", {}, view.headline)), ...evidence, stuck);
    repair.replaceChildren(make("p", {}, view.repair), make("div", { innerHTML: view.repaired }));
    steps.style.visibility = view.steps ? "visible" : "hidden";
    Object.assign(slider, { max: view.steps, value: view.step });
    count.textContent = `move ${view.step} of ${view.steps}`;
    view.rules.forEach(([, , on], place) => (switches[place].firstChild.checked = on));
  }

  board.onclick = ({ target }) => {
    if (!target.dataset.row) return;
    moveTo([Number(target.dataset.row), Number(target.dataset.col)]);
    model.send({ turn: cursor });
  };
  board.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) moveTo([cursor[0] + arrow[0], cursor[1] + arrow[1]]);
    else if (event.key === "Enter" || event.key === " ") model.send({ turn: cursor });
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  slider.oninput = () => model.send({ step: Number(slider.value) });
  model.on("change:view", show);
  show();
}

export default { render };
