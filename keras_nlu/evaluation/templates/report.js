const PAGE = 100; // errors; laying out thousands at once would freeze the tab
const at = (id) => document.getElementById(id);

function showThreshold(threshold) {
  const cells = at("any-threshold").querySelectorAll("output");
  const step = threshold >= 0 && steps.find(([score]) => score >= threshold);
  cells.forEach((cell, index) => { cell.textContent = step ? step[1].split(" ")[index] : "–"; });
  if (step) at("threshold-slider").value = threshold;
}

const steps = JSON.parse(at("any-threshold").dataset.steps);
at("threshold").addEventListener("input", () => showThreshold(at("threshold").valueAsNumber));
at("threshold-slider").addEventListener("input", (event) => {
  at("threshold").value = event.target.value;
  showThreshold(event.target.valueAsNumber);
});

const form = at("filter");
const errors = Array.from(document.querySelectorAll(".error"), (element) => ({ element, words: null }));
let limit = PAGE;

function wordsOf(error) {
  const cells = () => Array.from(error.element.querySelectorAll("td"), (cell) => cell.textContent);
  return error.words ??= [...cells(), error.element.dataset.text].join(" ").toLowerCase();
}

// Whether one request of the error has both intents. An empty name stands for any.
function hasRequest(dataset, expected, predicted) {
  const found = dataset.predicted.split("\n");
  return dataset.expected.split("\n").some((meant, index) => (!expected || meant === expected) && (!predicted || found[index] === predicted));
}

function filter() {
  const { words, label, kind, expected, predicted } = form.elements;
  const sought = words.value.trim().toLowerCase();
  let found = 0;
  for (const error of errors) {
    const { dataset } = error.element;
    const fits = (!kind.value || dataset.kind === kind.value)
      && hasRequest(dataset, expected.value, predicted.value)
      && (!label.value || JSON.parse(dataset.labels).includes(label.value))
      && (!sought || wordsOf(error).includes(sought));
    found += fits;
    error.element.hidden = !fits || found > limit;
  }
  const rest = Math.max(found - limit, 0);
  at("shown").textContent = `${found - rest} of ${errors.length} shown${rest ? `; ${rest} more fit the filter` : ""}`;
  at("more").hidden = !rest;
}

function filterAnew() {
  limit = PAGE;
  filter();
}

if (form) {
  form.addEventListener("input", filterAnew);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => setTimeout(filterAnew));
  at("more").addEventListener("click", () => {
    limit += 5 * PAGE;
    filter();
  });
  // A matrix's cell or a label's row names the filter's fields in its data.
  for (const button of document.querySelectorAll(".matrix button, .labels button")) {
    button.addEventListener("click", () => {
      form.reset();
      for (const [name, value] of Object.entries(button.dataset)) form.elements[name].value = value;
      filterAnew();
      form.elements.words.focus({ preventScroll: true });
      form.scrollIntoView();
    });
  }
}

function refresh() {
  showThreshold(at("threshold").valueAsNumber);
  if (form) filter();
}

refresh();
// After Back, the browser fills the fields in again without an event, once the page has loaded.
addEventListener("pageshow", () => setTimeout(refresh));
