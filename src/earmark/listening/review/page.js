// The list of cards, and the controls. Only one page of cards exists at a time, so thousands stay quick.

const PAGE = 24;
let listed = [], first = 0, cards = new Map();
let current = null; // the event that the keys act on: none once all are answered, until one is chosen
let marking = null; // the event in whose picture a missed one is being marked

const threshold = () => $("#threshold").valueAsNumber;
const chosen = (select) => ($(select).selectedIndex > 0 ? $(select).value : null);
const count = (test) => events.filter(test).length.toLocaleString("en");
const labels = () => [...new Set([...events, ...data.examples].flatMap((item) => [item.label, item.given.label]))].sort();

function arrange() {
  const level = threshold(), label = chosen("#label"), file = chosen("#recording");
  const key = {
    drawn: (event) => event.rank,
    score: (event) => -strength(event),
    doubt: (event) => Math.abs(strength(event) - level),
    time: position,
  }[$("#order").value];
  const named = (item) => label === null || item.label === label || item.given.label === label;
  listed = events.filter((event) => named(event) && (file === null || event.file === file));
  listed.sort((a, b) => key(a.parent ?? a) - key(b.parent ?? b) || position(a.parent ?? a) - position(b.parent ?? b));
  $("#examples").replaceChildren(...data.examples.filter(named).map(exampleCard));
}

function restart() {
  arrange();
  first = 0;
  current = listed.find(isOpen);
  show();
}

function show() {
  if (!listed.includes(current)) current = null;
  const at = current ? listed.indexOf(current) : clamp(first, 0, Math.max(0, listed.length - 1));
  first = at - (at % PAGE);
  const page = listed.slice(first, first + PAGE), level = threshold();
  if (page.length !== cards.size || [...cards.keys()].some((event, place) => event !== page[place])) {
    stop();
    cards = new Map(page.map((event) => [event, eventCard(event)]));
    $("#events").replaceChildren(...cards.values());
  }
  const near = new Map(page.map((event) => [event.file, []]));
  for (const event of events) if (event.verdict !== "rejected") near.get(event.file)?.push(event);
  if (marking !== current) marking = null;
  for (const [event, card] of cards) {
    describe(event, card);
    drawNeighbours(event, card, near.get(event.file));
    card.dataset.verdict = event.verdict;
    card.ariaCurrent = event === current;
    card.classList.toggle("below", strength(event) < level);
    card.classList.toggle("marking", event === marking);
    $(".missed", card).ariaPressed = event === marking;
    for (const verdict of ["confirmed", "rejected"]) $(`.${verdict}`, card).ariaPressed = event.verdict === verdict;
  }
  $("#level").textContent = level.toFixed(2);
  $("#tally").textContent =
    `${count((event) => strength(event) >= level)} of ${count(() => true)} reach the threshold · ` +
    ["confirmed", "rejected"].map((name) => `${count((event) => event.verdict === name)} ${name}`).join(" · ");
  $("#showing").textContent = page.length
    ? `Events ${first + 1}–${first + page.length} of ${listed.length.toLocaleString("en")}`
    : "No events";
  $("#notice").textContent = marking ? "Drag across the missed sound in the picture, or tap its middle." : "All are answered.";
  $("#notice").hidden = !marking && (!page.length || listed.some(isOpen) || !$("#saved").hidden);
  $("#undo").disabled = !changes.length;
  $("#earlier").disabled = first === 0;
  $("#later").disabled = first + PAGE >= listed.length;
  drawTimeline();
}

// Moving. The focus goes along, so the keys always act on the card that has it.

function choose(event) {
  if (event === current) return;
  current = event;
  show();
}

function moveTo(event) {
  current = event;
  show();
  if (!current) return document.activeElement.blur();
  const card = cards.get(current);
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
  if ($("#autoplay").checked) play(current, card);
}

function nextOpen(event) {
  const at = listed.indexOf(event);
  return listed.find((each, place) => place > at && isOpen(each)) ?? listed.find(isOpen);
}

function step(by) {
  const event = listed[current ? listed.indexOf(current) + by : first];
  if (event) moveTo(event);
}

function turn(by) {
  first += by * PAGE;
  moveTo(listed.slice(first, first + PAGE).find(isOpen));
  if (!current) cards.values().next().value.scrollIntoView({ block: "nearest" });
}

// Answering

function record(event, answer, undoing = false) {
  change(event, answer, undoing);
  $("#saved").hidden = true;
  if (event.parent && listed.includes(event) === (event.verdict === "removed")) arrange();
  show();
}

function judge(event, verdict) {
  if (event.parent) record(event, { verdict: verdict === "rejected" ? "removed" : "confirmed" });
  else record(event, verdict === "confirmed" ? { verdict } : { ...event.given, verdict });
}

function correct(event, correction) {
  record(event, { ...correction, verdict: "confirmed" });
  if (correction.label) listLabels();
}

function addMissed(beside, span) {
  marking = null;
  const event = missed(beside.parent ?? beside);
  correct(event, { ...span, label: beside.label });
  moveTo(event);
}

function answer(verdict) {
  if (!current) return;
  const event = current;
  judge(event, verdict);
  moveTo(nextOpen(listed.includes(event) ? event : event.parent));
}

function undo() {
  if (!changes.length) return;
  const [event, before] = changes.pop();
  record(event, before, true);
  moveTo(event.verdict === "removed" ? event.parent : event);
}

function save() {
  recallAll();
  const file = new Blob([labelFile(threshold())], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: data.saveAs }).click();
  unsaved = $("#saved").hidden = false;
  show();
}

// Controls

function listLabels() {
  const label = chosen("#label"), options = () => labels().map((each) => new Option(each, each, false, each === label));
  $("#label").replaceChildren(new Option("All"), ...options());
  $("#known").replaceChildren(...options());
  $("#sounds").hidden = labels().length < 2;
}

const click = (button) => current && $(button, cards.get(current)).click();
const KEYS = {
  y: () => answer("confirmed"),
  n: () => answer("rejected"),
  l: () => click(".label"),
  m: () => click(".missed"),
  u: undo,
  s: save,
  " ": () => click(".play"),
  escape: () => (marking ? click(".missed") : stop()),
  arrowright: () => step(1),
  arrowleft: () => step(-1),
};

onkeydown = (press) => {
  const key = press.key?.toLowerCase(), letter = /^[a-z]$/.test(key);
  if (!KEYS[key] || press.ctrlKey || press.metaKey || press.altKey || press.target.matches(".relabel, select")) return;
  if (!letter && press.target.matches(key === " " ? "button, input" : "input")) return;
  if (press.target.closest("aside") && "ynlm".includes(key)) return; // the focus is on an example
  press.preventDefault();
  if (!(letter && press.repeat)) KEYS[key]();
};
// A control used with the mouse hands the keys back; one reached with Tab keeps them.
onclick = ({ target, detail }) => {
  if (!detail || target.matches(".relabel")) return;
  if (target.closest("aside")) document.activeElement.blur();
  else if (target.matches("button, input")) target.blur();
};
onresize = drawTimeline;
onbeforeunload = (leaving) => {
  if (unsaved) leaving.preventDefault();
};
onstorage = ({ key }) => {
  if (!key?.startsWith(PREFIX)) return;
  const waiting = current && isOpen(current), size = events.length;
  recall(key);
  if (events.length !== size) arrange();
  listLabels();
  if (waiting && !isOpen(current)) {
    document.activeElement.blur();
    current = nextOpen(current); // answered in another tab
  }
  show();
};
$("#save").onclick = save;
$("#undo").onclick = undo;
$("#earlier").onclick = () => turn(-1);
$("#later").onclick = () => turn(1);
$("#threshold").oninput = () => {
  withStorage((storage) => storage.setItem(`earmark-threshold:${data.id}`, threshold()));
  show();
};
$("#threshold").onchange = () => $("#order").value === "doubt" && restart();
$("#order").onchange = $("#label").onchange = $("#recording").onchange = ({ target }) => {
  target.blur();
  restart();
};

$("#threshold").value = withStorage((storage) => storage.getItem(`earmark-threshold:${data.id}`)) ?? 0.5;
$("#recording").append(new Option("All"), ...data.recordings.map(([file]) => new Option(file.split(/[\\/]/).slice(-2).join("/"), file)));
$("#recordings").hidden = data.recordings.length < 2;
adoptFormerAnswers();
recallAll();
listLabels();
restart();
