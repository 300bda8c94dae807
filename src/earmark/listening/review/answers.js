// The events and their answers. The browser keeps each answer under its own key, which depends on the audio
// and not on the page. So tabs cannot overwrite one another, and a rebuilt page finds its answers again.

const $ = (selector, root = document) => root.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const PREFIX = "earmark:";
const ANSWER = ["verdict", "label", "onset", "offset"];
const answerOf = (event) => Object.fromEntries(ANSWER.map((name) => [name, event[name]]));
const isOpen = (event) => event.verdict === "unreviewed";
const isCorrected = (event) => ["label", "onset", "offset"].some((name) => event[name] !== event.given[name]);

[...data.events, ...data.examples].forEach((item, clip) => Object.assign(item, { clip, given: answerOf(item) }));
const byKey = new Map(data.events.map((event) => [event.key, event]));
const changes = []; // [event, its answer before], for undo
let events = data.events, unsaved = false;

const starts = new Map(); // the timeline lays the recordings end to end
let length = 0;
for (const [file, seconds] of data.recordings) {
  starts.set(file, length);
  length += seconds;
}
const position = (event) => starts.get(event.file) + event.onset;
const strength = (event) => event.score ?? 1;

function withStorage(action) {
  try {
    return action(localStorage);
  } catch {} // a private window has none; leaving with unsaved answers still asks first
}

function change(event, answer, undoing = false) {
  if (!undoing) changes.push([event, answerOf(event)]);
  apply(event, answer);
  unsaved = true;
  withStorage((storage) => storage.setItem(PREFIX + event.key, JSON.stringify({ ...answerOf(event), at: Date.now() })));
}

function apply(event, answer) {
  for (const name of ANSWER) event[name] = answer[name] ?? event[name];
  if (event.parent) events = [...byKey.values()].filter((each) => each.verdict !== "removed");
}

// A missed event shares the clip of the detection beside which it was marked.
function missed(parent, key = `${parent.key}+${Math.random().toString(36).slice(2)}`) {
  const event = { ...parent, key, parent, score: null, sample_weight: null, verdict: "removed" };
  byKey.set(key, event);
  return event;
}

function recall(name) {
  const key = name.slice(PREFIX.length), parent = byKey.get(key.split("+")[0]);
  const answer = name.startsWith(PREFIX) && parent && withStorage((storage) => JSON.parse(storage.getItem(name)));
  if (!answer) return;
  if (key === parent.key) {
    if (answer.at > data.answeredAt || parent.given.verdict === "unreviewed") apply(parent, answer);
  } else if (byKey.has(key) || !isInFile(parent.file, answer)) {
    apply(byKey.get(key) ?? missed(parent, key), answer);
  }
}

function isInFile(file, { label, onset, offset }) {
  const same = (given) => given.label === label && given.onset < offset && onset < given.offset;
  return data.events.some((event) => event.file === file && event.score === null && same(event.given));
}

function recallAll() {
  (withStorage(Object.keys) ?? []).forEach(recall);
}

// Earmark 0.1 kept all of a page's verdicts in one list.
function adoptFormerAnswers() {
  for (const [clip, verdict] of withStorage((storage) => JSON.parse(storage.getItem(`earmark-${data.formerId}`))) ?? []) {
    const event = data.events[clip];
    if (event && !withStorage((storage) => storage.getItem(PREFIX + event.key))) change(event, { verdict }, true);
  }
}

// The saved label file

function cell(value) {
  const text = String(value ?? "").replace(/^(?=['\s]*[-=+@])/, "'"); // no spreadsheet may run it
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// A relabelled detection was wrong for the one sound, and is an example of the other.
function rowsOf(event) {
  if (event.parent || event.label === event.given.label) return [event];
  const wrong = { ...event, ...event.given, verdict: "rejected" };
  return [wrong, { ...event, score: null, sample_weight: null }];
}

function labelFile(threshold) {
  const whole = data.answeredAt || data.details.includes("sample_weight");
  const kept = events.filter((event) => whole || !isOpen(event) || strength(event) >= threshold);
  const rows = kept.flatMap(rowsOf).sort((a, b) => position(a) - position(b) || a.label.localeCompare(b.label)).map((row) => [
    row.file, row.onset.toFixed(4), row.offset.toFixed(4), row.label, row.score?.toFixed(6),
    ...data.details.map((name) => row[name]), row.verdict,
  ]);
  const header = ["file", "onset", "offset", "label", "score", ...data.details, "verdict"];
  return [header, ...rows].map((cells) => `${cells.map(cell).join(",")}\n`).join("");
}
