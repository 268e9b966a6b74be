// Steps through the augmenting paths. The address says which is shown, so links and Back work.
//
// Frame 0 is the start, and each later one a path. A frame lists the arcs that it changes, as
// [arc, look, label, width, look while it is the latest]. After the last comes the page as written.

function enableSteps(stepper) {
  const frames = JSON.parse(stepper.querySelector("script").textContent);
  const arcs = [...document.querySelectorAll("[data-arc]")].map((group) => {
    const text = group.querySelector("text");
    return { group, text, answer: [group.classList[1], text?.textContent, group.style.getPropertyValue("--width")] };
  });
  const [section, story] = [stepper.closest("section"), document.getElementById("story")];
  const ending = story.textContent;
  const buttons = [...stepper.querySelectorAll("[data-move]")];
  const end = frames.length;
  let current = end;
  const targets = {
    first: () => 0,
    back: () => Math.max(current - 1, 0),
    // From the answer, the story starts over.
    next: () => (current + 1) % (end + 1),
    last: () => end,
  };

  function markRow() {
    for (const link of document.querySelectorAll("td.step a")) {
      link.closest("tr").ariaCurrent = link.hash === `#step-${current}` ? "step" : null;
    }
  }

  function show(step) {
    current = step;
    const states = new Map();
    for (const [index, frame] of frames.slice(0, step < end ? step + 1 : 0).entries()) {
      for (const [arc, look, label, width, latest] of frame.arcs) {
        states.set(String(arc), [(index === step && latest) || look, label, width]);
      }
    }
    for (const { group, text, answer } of arcs) {
      const [look, label, width] = states.get(group.dataset.arc) ?? answer;
      group.classList.replace(group.classList[1], look);
      group.style.setProperty("--width", width);
      if (text) text.textContent = label;
    }
    story.textContent = frames[step]?.story ?? ending;
    document.body.classList.toggle("stepping", step < end);
    buttons.forEach((button) => (button.ariaDisabled = targets[button.dataset.move]() === step));
    markRow();
  }

  function bringIntoView() {
    const { top, bottom } = stepper.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) section.scrollIntoView();
  }

  function followAddress() {
    const linked = /^#step-(\d+)$/.exec(location.hash);
    show(linked ? Math.min(Number(linked[1]), end) : end);
    if (linked) bringIntoView();
  }

  function move(name) {
    const step = targets[name]();
    if (step === current) return;
    show(step);
    location.hash = step < end ? `step-${step}` : "answer";
  }

  // The keys belong to a text field, to a table that may scroll sideways, and to other sections.
  function isMeant({ target }) {
    if (target.closest("input, .rows")) return false;
    const { top, bottom } = section.getBoundingClientRect();
    return section.contains(target) || (bottom > 0 && top < innerHeight);
  }

  buttons.forEach((button) => button.addEventListener("click", () => move(button.dataset.move)));
  document.addEventListener("keydown", (event) => {
    const name = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
    if (!name || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || !isMeant(event)) return;
    event.preventDefault();
    move(name);
  });
  document.addEventListener("click", ({ target }) => {
    if (!target.matches("td.step a")) return;
    // The keys go on from here. After the link has done its part, since that takes the focus.
    setTimeout(() => {
      bringIntoView();
      buttons[2].focus({ preventScroll: true });
    });
  });
  document.addEventListener("shown", markRow);
  addEventListener("hashchange", followAddress);
  addEventListener("beforeprint", () => show(end));
  addEventListener("afterprint", followAddress);
  stepper.hidden = false;
  followAddress();
}

document.querySelectorAll("#stepper").forEach(enableSteps);
