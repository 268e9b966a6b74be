// Chooses nodes, by a search or a click. The pictures mark them, and the tables keep their rows.

function enableSearch(form) {
  const [field, status] = [form.querySelector("input"), form.querySelector("output")];
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  let index = null;
  let matches = [];
  let current = -1;

  function choose(nodes, remark) {
    const chosen = nodes && new Set(nodes);
    tables.forEach((table) => table.filter(chosen));
    pictures.forEach((picture) => picture.mark(chosen));
    status.replaceChildren(...remark);
  }

  function chooseOne(node, mayMove) {
    const turn = matches.length > 1 ? `: ${current + 1} of ${matches.length}; Enter for the next` : "";
    choose([node], [element("bdi", {}, names.get(node)), turn]);
    const isDrawn = !mayMove || pictures.filter((picture) => picture.reveal(node)).length > 0;
    if (!isDrawn && pictures.length > 0) status.append(" (not in the picture)");
  }

  // A whole name means that node alone, so that S1 does not bring S10 along.
  function search() {
    index ??= [...names].map(([node, name]) => [node, folded(name)]);
    const query = folded(field.value);
    const found = query ? index.filter(([, name]) => name.includes(query)) : [];
    const exact = found.filter(([, name]) => name === query);
    matches = [...exact, ...found.filter(([, name]) => name !== query)].map(([node]) => node);
    current = exact.length === 1 || matches.length === 1 ? 0 : -1;
    if (!query) choose(null, []);
    else if (current === 0) chooseOne(matches[0], true);
    else choose(matches, [matches.length ? `${matches.length} names; Enter for each in turn` : "No such name"]);
  }

  // `anchor` is what was clicked, which must not move away as the tables above it change.
  function pick(node, anchor, mayMove) {
    const top = anchor.getBoundingClientRect().top;
    const isAgain = matches.length === 1 && matches[0] === node;
    matches = node === null || isAgain ? [] : [node];
    current = 0;
    field.value = matches.length ? names.get(node) : "";
    if (matches.length) chooseOne(node, mayMove);
    else choose(null, []);
    scrollBy(0, anchor.getBoundingClientRect().top - top);
  }

  field.addEventListener("input", search);
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || matches.length === 0) return;
    current = (current + 1) % matches.length;
    chooseOne(matches[current], true);
  });
  const clear = () => pick(null, form, false);
  form.querySelector("button").addEventListener("click", clear);
  document.addEventListener("pick", (event) => pick(event.detail, event.target, false));
  document.addEventListener("click", ({ target }) => {
    if (target.dataset.node && getSelection().isCollapsed) pick(Number(target.dataset.node), target.closest(".table"), true);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") clear();
    if (event.key !== "/" || event.target === field || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.select();
    field.focus();
  });
  form.hidden = false;
  // A browser may fill the field again on a reload.
  if (field.value) search();
}

if (names.size > 0) enableSearch(document.getElementById("search"));
