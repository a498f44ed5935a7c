const form = document.getElementById("filter");
const errors = Array.from(document.querySelectorAll(".error"), (element) => ({
  element,
  words: Array.from(element.querySelectorAll("td"), (cell) => cell.textContent).join(" ").toLowerCase()
    + " " + element.dataset.text.toLowerCase(),
}));

function filter() {
  const sought = form.elements.words.value.trim().toLowerCase();
  const chosen = ["kind", "expected", "predicted"].filter((name) => form.elements[name].value);
  let shown = 0;
  for (const { element, words } of errors) {
    element.hidden = !words.includes(sought)
      || chosen.some((name) => element.dataset[name] !== form.elements[name].value);
    shown += !element.hidden;
  }
  document.getElementById("shown").textContent = `${shown} of ${errors.length} shown`;
}

if (form) {
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => setTimeout(filter));
  for (const cell of document.querySelectorAll(".matrix button")) {
    cell.addEventListener("click", () => {
      form.reset();
      for (const name of ["expected", "predicted"]) form.elements[name].value = cell.dataset[name];
      filter();
      form.elements.words.focus({ preventScroll: true });
      form.scrollIntoView();
    });
  }
  filter();
}
