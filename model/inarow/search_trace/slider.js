// Shows the frame that Python sends, and asks for the one that the reader slides to.

const WAITING = "Waiting for the kernel, which is busy.";

function render({ model, el }) {
  const { frame, last } = model.get("view");
  const slider = make("input", { type: "range", min: 0, max: last, value: frame });
  slider.ariaLabel = "step of the search";
  const back = make("button", { type: "button" }, "Back");
  const next = make("button", { type: "button" }, "Next");
  const controls = make("div", { className: "inarow-controls" }, back, slider, next);
  const pictures = make("div", { className: "inarow-frame" });
  const said = make("div", { className: "inarow-said", ariaLive: "polite" });
  const note = make("p", { className: "inarow-note", role: "status" });
  const words = make("div", { className: "inarow-words" }, said, note);
  const root = make("div", { className: "inarow" }, controls, pictures, words);
  el.append(root);

  const isShutDown = shutdownTest(model);
  const keepHeight = heightKeeper(root);
  let waitTimer = null;

  function goTo(wanted) {
    slider.value = wanted; // which keeps it within range
    if (slider.valueAsNumber === model.get("view").frame && waitTimer === null) return;
    waitTimer ??= setTimeout(() => (note.textContent = isShutDown() ? GONE : WAITING), PATIENCE);
    model.send({ frame: slider.valueAsNumber });
  }

  function show() {
    const view = model.get("view");
    const [headline, ...details] = view.words;
    clearTimeout(waitTimer);
    waitTimer = null;
    note.textContent = "";
    keepHeight();
    root.classList.toggle("inarow-ending", view.frame === view.last);
    pictures.innerHTML = view.pictures;
    const lines = details.map((line) => make("p", {}, line));
    said.replaceChildren(make("p", {}, make("strong", {}, headline)), ...lines);
  }

  function goStill() {
    slider.value = model.get("view").frame;
    for (const control of controls.children) control.disabled = true;
    note.textContent = GONE;
  }

  slider.oninput = () => goTo(slider.valueAsNumber);
  back.onclick = () => goTo(slider.valueAsNumber - 1);
  next.onclick = () => goTo(slider.valueAsNumber + 1);
  keepKeys(root, () => false);
  model.on("change:view", show);
  model.on("comm_live_update", goStill);
  show();
  return hideStillWhenShown(root);
}

export default { render };
