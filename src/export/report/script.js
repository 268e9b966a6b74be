"use strict";

// The page is whole without this script, which adds sorting and stepping.

function makeSortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  const names = new Intl.Collator(undefined, { numeric: true });
  headings.forEach((heading, column) => {
    // Chromium prints a real button only on a table's first page.
    const button = Object.assign(document.createElement("span"), { role: "button", tabIndex: 0 });
    button.append(...heading.childNodes);
    heading.append(button);
    const key = (row) => row.cells[column].textContent;
    const number = (row) => parseFloat(key(row).replace("inf", "Infinity")) || 0;
    const compare = heading.classList.contains("n")
      ? (one, other) => number(one) - number(other) || 0
      : (one, other) => names.compare(key(one), key(other));
    button.addEventListener("keydown", (event) => {
      if (![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      button.click();
    });
    button.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const body = table.tBodies[0];
      body.append(...[...body.rows].sort((one, other) => sign * compare(one, other)));
    });
  });
}

// Frame 0 is the start, and each later one a path. A frame lists the arcs that it changes, as
// [arc, look, label, width, look while it is the latest]. After the last comes the page as written.
function makeSteppable(frames) {
  const arcs = [...document.querySelectorAll("[data-arc]")].map((element) => {
    const text = element.querySelector("text");
    const rest = [element.classList[1], text?.textContent, element.style.getPropertyValue("--width")];
    return { element, text, rest };
  });
  const story = document.getElementById("story");
  const restingStory = story.textContent;
  const rows = [...document.querySelectorAll("#steps tbody tr")];
  const buttons = [...document.querySelectorAll("[data-move]")];
  const end = frames.length;
  let current = end;
  const targets = {
    first: () => 0,
    back: () => Math.max(current - 1, 0),
    // From the answer, the story starts over.
    next: () => (current + 1) % (end + 1),
    last: () => end,
  };

  function show(step) {
    current = step;
    const states = new Map();
    for (const [index, frame] of frames.slice(0, step < end ? step + 1 : 0).entries()) {
      for (const [arc, look, label, width, latest] of frame.arcs) {
        states.set(String(arc), [(index === step && latest) || look, label, width]);
      }
    }
    for (const { element, text, rest } of arcs) {
      const [look, label, width] = states.get(element.dataset.arc) ?? rest;
      element.classList.replace(element.classList[1], look);
      element.style.setProperty("--width", width);
      if (text) text.textContent = label;
    }
    story.textContent = frames[step]?.story ?? restingStory;
    document.body.classList.toggle("stepping", step < end);
    rows.forEach((row, index) => {
      if (index + 1 === step) row.setAttribute("aria-current", "step");
      else row.removeAttribute("aria-current");
    });
    for (const button of buttons) {
      button.setAttribute("aria-disabled", targets[button.dataset.move]() === step);
    }
  }

  for (const button of buttons) {
    button.addEventListener("click", () => show(targets[button.dataset.move]()));
  }
  rows.forEach((row, index) => {
    row.dataset.step = index + 1;
    row.addEventListener("click", () => {
      show(index + 1);
      story.closest("section").scrollIntoView();
    });
  });
  document.addEventListener("keydown", (event) => {
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target.closest?.(".rows");
    if (isTaken || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    event.preventDefault();
    show(event.key === "ArrowLeft" ? targets.back() : targets.next());
  });
  addEventListener("beforeprint", () => show(end));
  document.getElementById("stepper").hidden = false;
  const linked = /^#step-(\d+)$/.exec(location.hash);
  show(linked ? Math.min(Number(linked[1]), end) : end);
}

document.querySelectorAll("table").forEach(makeSortable);
const stepper = document.getElementById("stepper");
if (stepper) makeSteppable(JSON.parse(stepper.dataset.frames));
