// Zooms and pans the pictures, and marks nodes in them. A picture pans by scrolling, so touch,
// wheel and scroll bars need no help.

const ZOOM_STEP = 1.4;
const MOST_SCALE = 24;
const KEY_PAN = 60;
// A click or a tap this near a node means it, and a drag this short is a click.
const REACH = 14;
const LEAST_DRAG = 4;

const nodesOf = (group) => group.dataset.nodes.split(" ").map(Number);
const centreOf = (box) => [box.left + box.width / 2, box.top + box.height / 2];

class Picture {
  constructor(figure) {
    this.figure = figure;
    this.viewport = figure.querySelector(".viewport");
    this.caption = figure.querySelector("figcaption");
    this.groups = [...figure.querySelectorAll("[data-nodes]")].map((group) => [group, nodesOf(group)]);
    const actions = { in: () => this.zoom(ZOOM_STEP), out: () => this.zoom(1 / ZOOM_STEP), fit: () => this.zoom(0) };
    for (const button of figure.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", actions[button.dataset.zoom]);
    }
    figure.addEventListener("keydown", (event) => {
      const zoom = { "+": actions.in, "=": actions.in, "-": actions.out, 0: actions.fit }[event.key];
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey || !(zoom || (way && event.shiftKey))) return;
      event.preventDefault();
      if (zoom) zoom();
      else this.viewport.scrollBy(way[0] * KEY_PAN, way[1] * KEY_PAN);
    });
    // A pinch on a touchpad arrives as a wheel with Ctrl.
    this.viewport.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 50)), [event.clientX, event.clientY]);
    });
    this.followPointer();
    figure.querySelector(".tools").hidden = false;
  }

  // Of the drawings for a desk and for a phone, the one that is shown.
  get svg() {
    return [...this.viewport.children].find((svg) => svg.getClientRects().length);
  }

  get scale() {
    return this.svg.getBoundingClientRect().width / this.svg.viewBox.baseVal.width;
  }

  // Keeps what is at `fixed` in its place, and shrinks no further than to show everything.
  zoom(factor, fixed = centreOf(this.viewport.getBoundingClientRect())) {
    const { svg, viewport } = this;
    const [before, natural] = [svg.getBoundingClientRect(), svg.viewBox.baseVal];
    const tallest = parseFloat(getComputedStyle(viewport).maxHeight) - 2;
    const whole = Math.min(viewport.clientWidth / natural.width, tallest / natural.height, 1);
    const width = natural.width * Math.min(Math.max(this.scale * factor, whole), MOST_SCALE);
    Object.assign(svg.style, { width: `${Math.floor(width)}px`, minWidth: 0, maxWidth: "none" });
    svg.style.setProperty("--zoom", Math.max(width / natural.width, 1));
    const [after, growth] = [svg.getBoundingClientRect(), width / before.width];
    viewport.scrollBy(
      after.left + (fixed[0] - before.left) * growth - fixed[0],
      after.top + (fixed[1] - before.top) * growth - fixed[1],
    );
  }

  followPointer() {
    let last = null;
    let travel = 0;
    this.viewport.addEventListener("pointerdown", (event) => {
      last = event.pointerType === "mouse" && event.target.closest("svg") ? event : null;
      travel = 0;
    });
    this.viewport.addEventListener("pointermove", (event) => {
      if (!last || event.buttons !== 1) return;
      const shift = [last.clientX - event.clientX, last.clientY - event.clientY];
      this.viewport.scrollBy(...shift);
      travel += Math.hypot(...shift);
      last = event;
    });
    this.viewport.addEventListener("pointerover", (event) => this.name(event.target.closest("[data-nodes]")));
    this.viewport.addEventListener("click", (event) => {
      if (travel >= LEAST_DRAG) return;
      const node = event.target.closest(".node") ?? this.nearestNode(event);
      this.name(node ?? event.target.closest("[data-nodes]"));
      this.figure.dispatchEvent(new CustomEvent("pick", { bubbles: true, detail: node ? nodesOf(node)[0] : null }));
    });
  }

  nearestNode({ clientX, clientY }) {
    let [nearest, least] = [null, REACH];
    for (const node of this.svg.querySelectorAll(".node")) {
      const [x, y] = centreOf(node.querySelector("path").getBoundingClientRect());
      const distance = Math.hypot(x - clientX, y - clientY);
      if (distance < least) [nearest, least] = [node, distance];
    }
    return nearest;
  }

  // Touch screens show no tooltips.
  name(group) {
    if (group) this.caption.textContent = group.querySelector("title")?.textContent ?? "";
  }

  // Stresses `nodes` and their arcs, keeps their neighbours in sight, and fades the rest.
  mark(nodes) {
    const chosen = new Set(this.groups.filter(([, ends]) => ends.some((end) => nodes?.has(end))));
    const neighbours = new Set([...chosen].flatMap(([, ends]) => ends));
    for (const entry of this.groups) {
      const [group, ends] = entry;
      group.classList.toggle("chosen", chosen.has(entry));
      group.classList.toggle("faded", chosen.size > 0 && !chosen.has(entry) && !(ends.length === 1 && neighbours.has(ends[0])));
    }
  }

  // Brings `node` to the middle, large enough to read. False if it is not drawn.
  reveal(node) {
    const group = this.svg.querySelector(`.node[data-nodes="${node}"]`);
    if (!group) return false;
    const { viewport } = this;
    if (this.scale < 0.7) this.zoom(1 / this.scale);
    const [target, middle] = [group, viewport].map((shown) => centreOf(shown.getBoundingClientRect()));
    viewport.scrollBy(target[0] - middle[0], target[1] - middle[1]);
    this.name(group);
    return true;
  }
}

const pictures = [...document.querySelectorAll("figure.zoomable")].map((figure) => new Picture(figure));
