const RANKED = 6;
const at = (id) => document.getElementById(id);
const percent = (share) => `${Math.round(100 * share)}%`;
const fullName = (slot) => [slot.name, slot.role, slot.group].filter(Boolean).join(".");
const hue = (name) => Array.from(name).reduce((sum, c) => (sum * 31 + c.codePointAt(0)) % 360, 0);

// Strings that are appended become text nodes, so nothing from a user is ever read as markup.
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function bar(label, share, longest = 1) {
  const filled = make("div", "");
  filled.style.setProperty("--share", share / longest);
  return make("tr", "", make("th", "words", label), make("td", "bar", filled), make("td", "", percent(share)));
}

function marked({ text, slots }) {
  const characters = Array.from(text); // offsets count code points
  let end = 0;
  const parts = slots.flatMap((slot) => {
    const before = characters.slice(end, slot.start).join("");
    const mark = make("mark", "", slot.text, make("small", "", fullName(slot)));
    mark.style.setProperty("--hue", hue(slot.name));
    end = slot.end;
    return [before, mark];
  });
  return [...parts, characters.slice(end).join("")];
}

function show(result, milliseconds) {
  const rejected = result.intent === null && result.confidence === 0;
  at("marked").replaceChildren(...marked(result));
  at("intent").textContent = rejected ? "no intent" : result.intent ?? "slots only";
  at("scores").textContent = (rejected ? "" : `confidence ${percent(result.confidence)}, `)
    + `in scope ${percent(result.in_scope)}${result.truncated ? "; the end was not read" : ""}`;
  at("time").textContent = `Parsed in ${milliseconds.toFixed(2)} ms`;
  at("slot-section").hidden = result.slots.length === 0;
  at("slots").replaceChildren(...result.slots.map((slot) => make(
    "tr", "",
    ...[fullName(slot), slot.text, String(slot.value)].map((cell) => make("td", "words", cell)),
    make("td", "", percent(slot.confidence)),
  )));
  at("ranking").replaceChildren(...result.ranking.slice(0, RANKED).map((pair) => bar(...pair)));
  const { words, markers } = result.attention;
  const weights = [...words.map((word) => [word.text, word.weight]), ["(start and end)", markers]];
  const longest = Math.max(...weights.map(([, weight]) => weight));
  at("attention").replaceChildren(...weights.map((pair) => bar(...pair, longest)));
}

// One request at a time, always for the latest text, so answers can't arrive out of order.
let busy = false;
async function update() {
  if (busy) return;
  busy = true;
  const text = at("text").value;
  try {
    const response = await fetch("parse", { method: "POST", body: JSON.stringify({ text, attention: true }) });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.detail);
    show(answer, Number(response.headers.get("Server-Timing").split("=")[1]));
    at("problem").textContent = "";
    at("result").hidden = !text.trim();
  } catch (error) {
    at("problem").textContent = `The server gave no parse: ${error.message}`;
    at("result").hidden = true;
  }
  busy = false;
  if (at("text").value !== text) update();
}

at("text").addEventListener("input", update);
if (at("text").value) update();
