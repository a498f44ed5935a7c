// Correcting a parse, and the list of what was taught. The page has these only with --teach.

import { at, button, fullName, isRejection, make, marked, say, sentenceButton, slotsOf } from "./elements.js";
import { Refusal, ask } from "./server.js";
import { listenToWords, markSelection, markedSlots, selectedText, showWords } from "./words.js";

// The values of choices that are no label. A label's value starts with "=", so none is mistaken.
const NEW = "new", OUTSIDE = "outside", NONE = "none";

let taught = { intents: [], slots: [], needs_intent: true }; // what the server last said of the file
let text = null; // the sentence in the form
let edited = false; // whether the form has changes that a newer parse of the sentence must not undo
let asked = 0;

const options = (names) => names.map((name) => new Option(name, `=${name}`));

function fill(id, choices, value) {
  at(id).replaceChildren(...choices);
  at(id).value = value;
  if (at(id).selectedIndex < 0) at(id).selectedIndex = 0;
}

function showChoices(intent = at("taught-intent").value) {
  const intents = new Set([...taught.intents, ...(intent.startsWith("=") ? [intent.slice(1)] : [])]);
  const none = taught.needs_intent ? [] : [new Option("Slots only", NONE)];
  const others = [new Option("Out of scope", OUTSIDE), new Option("A new intent…", NEW)];
  fill("taught-intent", [...none, ...options([...intents]), ...others], intent);
  const slot = at("taught-slot").length > 1 ? at("taught-slot").value : "";
  fill("taught-slot", [...options(taught.slots.map(fullName)), new Option("A new slot…", NEW)], slot);
  showFields();
}

function showFields() {
  const selected = selectedText();
  at("new-intent").hidden = at("taught-intent").value !== NEW;
  at("new-slot").hidden = at("taught-slot").value !== NEW;
  at("marking").hidden = at("taught-intent").value === OUTSIDE;
  at("slot-choice").hidden = !selected;
  at("how").hidden = Boolean(selected);
  at("selected").textContent = selected;
}

// Of a compound, the form has one request. An answer isn't taught: it would be learned as a request.
export function showCorrection(result, words, isAnswer) {
  at("teach").hidden = isAnswer;
  at("no-teaching").hidden = !isAnswer;
  const said = Array.from(result.text).slice(result.start, result.end).join("");
  if (isAnswer || (said === text && (edited || selectedText()))) return;
  if (said !== text) report("");
  [text, edited] = [said, false];
  const within = (offset) => offset - result.start;
  const slots = slotsOf(result).map(({ name, role, group, start, end }) => ({ name, role, group, start: within(start), end: within(end) }));
  showWords(text, words.map((span) => span.map(within)), slots);
  showChoices(isRejection(result) ? OUTSIDE : result.intent === null ? NONE : `=${result.intent}`);
}

function exampleRow(example) {
  const sentence = sentenceButton("plain utterance", example.text, ...marked(Array.from(example.text), example.slots));
  const state = make("span", example.learned ? "learned" : "faint", example.learned ? "✓ learned" : "not learned yet");
  const row = make("li", "row", sentence, make("b", "", example.intent ?? ""), state);
  if (example.can_undo) {
    const undo = button("", () => change("undo", { line: example.line }, () => `Undone: ${example.text}`, "undone"), "Undo");
    undo.ariaLabel = `Undo: ${example.text}`;
    row.append(undo);
  }
  return row;
}

export async function loadTaught() {
  const mine = ++asked;
  let latest;
  try {
    latest = await ask("taught");
  } catch (error) {
    if (error instanceof Refusal) say("file-problem", error.message);
    return; // the page says elsewhere that the server is down
  }
  if (mine !== asked) return;
  say("file-problem", "");
  if (JSON.stringify(latest) === JSON.stringify(taught)) return; // or the focus would be lost
  taught = latest;
  at("taught-count").textContent = `${taught.count.toLocaleString("en")} example${taught.count === 1 ? "" : "s"}`;
  if (at("taught").contains(document.activeElement)) at("taught-title").focus(); // its button is about to go
  at("taught").replaceChildren(...taught.latest.map(exampleRow));
  at("unlearned").hidden = taught.latest.every((example) => example.learned);
  showChoices();
}

function report(message, { id = "saved", failed = false } = {}) {
  for (const other of ["saved", "undone"]) say(other, other === id ? message : "");
  at(id).classList.toggle("problem", failed);
}

async function change(route, body, describe, id) {
  try {
    report(describe(await ask(route, body)), { id });
  } catch (error) {
    const outcome = error instanceof Refusal ? "Nothing was changed." : "Try again when it is back.";
    report(`${error.message.replace(/\.?$/, ".")} ${outcome}`, { id, failed: true });
  }
  await loadTaught();
}

// The label that was chosen or typed. An empty field gets the focus, and gives null.
function chosen(kind) {
  const choice = at(`taught-${kind}`).value, field = at(`new-${kind}`);
  const name = choice === NEW ? field.value.trim() : choice.slice(1);
  if (name) return name;
  report(`Give the new ${kind} a name.`, { failed: true });
  field.focus();
  return null;
}

function mark() {
  const name = chosen("slot");
  if (name === null) return;
  const [first, role, group] = name.split("."); // as in `city.from`, if `city` is a slot
  const unknown = role && taught.slots.some((slot) => slot.name === first) ? { name: first, role, group } : { name };
  markSelection(taught.slots.find((slot) => fullName(slot) === name) ?? unknown);
}

function save() {
  const choice = at("taught-intent").value;
  const intent = choice === OUTSIDE ? "out_of_scope" : choice === NONE ? null : chosen("intent");
  if (intent === null && choice !== NONE) return;
  if (choice !== OUTSIDE && selectedText()) {
    report("Mark the selected words first, or clear the selection.", { failed: true });
    return;
  }
  const describe = ({ saved, replaced }) => {
    if (!saved) return "The file has this example already.";
    return replaced ? "Saved, in place of this sentence's earlier labels." : "Saved.";
  };
  change("teach", { text, intent, slots: choice === OUTSIDE ? [] : markedSlots() }, describe, "saved");
}

export function startTeaching() {
  listenToWords();
  at("words").addEventListener("select", showFields);
  at("teach").addEventListener("input", () => {
    edited = true;
    report("");
    showFields();
  });
  at("mark").addEventListener("click", mark);
  at("new-slot").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    mark();
  });
  at("save").addEventListener("click", save);
}
