// Only one page of cards exists at a time, and a clip is unpacked when it is shown, so thousands stay quick.
// Every name from a label file reaches the page through textContent.
"use strict";

const PAGE = 24;
const $ = (selector, root = document) => root.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const events = data.events;
[...events, ...data.examples].forEach((item, id) => Object.assign(item, { id, verdict: "unreviewed" }));

const starts = new Map(); // the timeline lays the recordings end to end
let length = 0;
for (const [file, seconds] of data.recordings) {
  starts.set(file, length);
  length += seconds;
}

const player = new Audio();
const answered = []; // [event, its verdict before], for undo
let listed = [], current = 0, cards = new Map(), playhead = null, unsaved = false;

const threshold = () => $("#threshold").valueAsNumber;
const strength = (event) => event.score ?? 1;
const position = (event) => starts.get(event.file) + event.onset;
const media = (item) => $(`#media-${item.id}`).textContent.split(" ");
const count = (test) => events.filter(test).length.toLocaleString("en");

function clock(seconds) {
  const text = new Date(Math.round(seconds * 100) * 10).toISOString().slice(14, 22);
  return seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${text}` : text;
}

// Cards

function makeCard(item) {
  const card = $("#card").content.firstElementChild.cloneNode(true);
  const share = (seconds) => `${(100 * seconds) / (item.end - item.start)}%`;
  $("img", card).src = `data:image/jpeg;base64,${media(item)[0]}`;
  $(".event", card).style.left = share(item.onset - item.start);
  $(".event", card).style.width = share(item.offset - item.onset);
  $(".score", card).textContent = item.score?.toFixed(2) ?? "";
  $(".label", card).textContent = $(".label", card).title = item.label;
  $(".time", card).textContent = clock(item.onset);
  $(".length", card).textContent = `${+(item.offset - item.onset).toPrecision(2)} s`;
  $(".file", card).textContent = item.file.split(/[\\/]/).slice(-2).join("/");
  $(".file", card).title = item.file;
  return card;
}

function exampleCard(example) {
  const card = makeCard(example);
  card.querySelectorAll(".score, .confirmed, .rejected").forEach((part) => part.remove());
  card.onclick = () => play(example, card);
  return card;
}

function eventCard(event) {
  const card = makeCard(event);
  card.onclick = ({ target }) => {
    current = listed.indexOf(event);
    const verdict = ["confirmed", "rejected"].find((name) => target.matches(`button.${name}`));
    if (verdict) judge(event, event.verdict === verdict ? "unreviewed" : verdict);
    else play(event, card);
    show();
  };
  return card;
}

function play(item, card) {
  playhead?.cancel();
  player.src = `data:audio/mpeg;base64,${media(item)[1]}`;
  player.onplaying = () => {
    playhead = $(".playhead", card).animate({ left: ["0%", "100%"] }, 1000 * player.duration);
  };
  player.play().catch(() => {}); // rejected when the next clip cuts in
}

// The list

function arrange() {
  const level = threshold(), label = $("#label");
  const key = {
    score: (event) => -strength(event),
    doubt: (event) => Math.abs(strength(event) - level),
    time: position,
  }[$("#order").value];
  const wanted = (item) => label.selectedIndex <= 0 || item.label === label.value;
  listed = events.filter(wanted).sort((a, b) => key(a) - key(b) || position(a) - position(b));
  current = Math.max(0, listed.findIndex((event) => event.verdict === "unreviewed"));
  $("#examples").replaceChildren(...data.examples.filter(wanted).map(exampleCard));
  show();
}

function show() {
  const first = current - (current % PAGE), page = listed.slice(first, first + PAGE), level = threshold();
  if (String(page.map((event) => event.id)) !== String([...cards.keys()])) {
    cards = new Map(page.map((event) => [event.id, eventCard(event)]));
    $("#events").replaceChildren(...cards.values());
  }
  for (const event of page) {
    const card = cards.get(event.id);
    card.dataset.verdict = event.verdict;
    card.ariaCurrent = event === listed[current];
    card.classList.toggle("below", strength(event) < level);
    for (const verdict of ["confirmed", "rejected"]) $(`.${verdict}`, card).ariaPressed = event.verdict === verdict;
  }
  $("#level").textContent = level.toFixed(2);
  $("#tally").textContent =
    `${count((event) => strength(event) >= level)} of ${count(() => true)} reach the threshold · ` +
    ["confirmed", "rejected"].map((name) => `${count((event) => event.verdict === name)} ${name}`).join(" · ");
  $("#showing").textContent = `Events ${first + 1}–${first + page.length} of ${listed.length.toLocaleString("en")}`;
  $("#earlier").disabled = first === 0;
  $("#later").disabled = first + PAGE >= listed.length;
  drawTimeline();
}

function moveTo(index) {
  const moved = index >= 0 && index < listed.length;
  if (moved) current = index;
  show();
  const card = cards.get(listed[current].id);
  card.scrollIntoView({ block: "nearest" });
  if (moved && $("#autoplay").checked) play(listed[current], card);
}

// Answers

function judge(event, verdict, undoing = false) {
  if (!undoing) answered.push([event, event.verdict]);
  event.verdict = verdict;
  unsaved = true;
  $("#saved").hidden = true;
  const answers = events.filter((event) => event.verdict !== "unreviewed").map(({ id, verdict }) => [id, verdict]);
  withStorage((storage) => storage.setItem(`earmark-${data.id}`, JSON.stringify(answers)));
}

function withStorage(action) {
  try {
    action(localStorage);
  } catch {} // a private window has none; leaving with unsaved answers still asks first
}

function answer(verdict) {
  judge(listed[current], verdict);
  moveTo(current + 1);
}

function undo() {
  if (!answered.length) return;
  const [event, verdict] = answered.pop();
  judge(event, verdict, true);
  moveTo(listed.indexOf(event));
}

function save() {
  const level = threshold();
  const kept = events.filter((event) => event.verdict !== "unreviewed" || strength(event) >= level);
  const rows = kept.sort((a, b) => position(a) - position(b)).map((event) => `${event.row},${event.verdict}\n`);
  const file = new Blob([`${data.header}\n`, ...rows], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: data.saveAs }).click();
  unsaved = $("#saved").hidden = false;
}

// The timeline: time across, score upward

const timeline = $("#timeline");
const LEFT = 28, TOP = 8, BOTTOM = 20;

function scales() {
  const { clientWidth: width, clientHeight: height } = timeline;
  const x = (seconds) => LEFT + ((width - LEFT - 8) * seconds) / length;
  const y = (score) => TOP + (height - TOP - BOTTOM) * (1 - Math.min(Math.max(score, 0), 1));
  return { width, height, x, y };
}

function drawTimeline() {
  const { width, height, x, y } = scales(), level = threshold(), style = getComputedStyle(timeline);
  const colour = (name) => style.getPropertyValue(`--${name}`);
  Object.assign(timeline, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = timeline.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  data.recordings.forEach(([file, seconds], index) => {
    const left = x(starts.get(file)), span = x(seconds) - LEFT;
    const name = `${file.split(/[\\/]/).pop()} (${clock(seconds).slice(0, -3)})`;
    pen.fillStyle = colour(index % 2 ? "paper" : "ground");
    pen.fillRect(left, y(1), span, y(0) - y(1));
    pen.fillStyle = colour("soft");
    if (pen.measureText(name).width < span - 6) pen.fillText(name, left + 2, height - 4);
  });
  for (const score of [0, 0.5, 1]) pen.fillText(score.toFixed(1), 2, y(score) + 4);
  pen.fillRect(LEFT, y(level), x(length) - LEFT, 1);
  for (const verdict of ["unreviewed", "confirmed", "rejected"]) {
    const size = verdict === "unreviewed" ? (listed.length > 1000 ? 2 : 4) : 6;
    pen.fillStyle = colour(verdict);
    for (const event of listed.filter((event) => event.verdict === verdict)) {
      pen.globalAlpha = verdict === "unreviewed" && strength(event) < level ? 0.35 : 1;
      pen.fillRect(x(position(event)) - size / 2, y(strength(event)) - size / 2, size, size);
    }
  }
  Object.assign(pen, { globalAlpha: 1, strokeStyle: colour("ink"), lineWidth: 2 });
  pen.arc(x(position(listed[current])), y(strength(listed[current])), 6, 0, 2 * Math.PI);
  pen.stroke();
}

timeline.onclick = ({ offsetX, offsetY }) => {
  const { x, y } = scales();
  const away = listed.map((event) => Math.hypot(x(position(event)) - offsetX, y(strength(event)) - offsetY));
  moveTo(away.indexOf(Math.min(...away)));
};

// Controls

const KEYS = {
  y: () => answer("confirmed"),
  n: () => answer("rejected"),
  u: undo,
  s: save,
  " ": () => play(listed[current], cards.get(listed[current].id)),
  arrowright: () => moveTo(current + 1),
  arrowleft: () => moveTo(current - 1),
};

onkeydown = (press) => {
  const key = press.key.toLowerCase(), letter = /^[a-z]$/.test(key);
  if (!KEYS[key] || press.ctrlKey || press.metaKey || press.altKey) return;
  if (!letter && press.target.matches(key === " " ? "button, input, select" : "input, select")) return;
  press.preventDefault();
  if (!(letter && press.repeat)) KEYS[key]();
};
// A control used with the mouse hands the keys back; one reached with Tab keeps them.
onclick = ({ target, detail }) => detail && target.matches("button, input") && target.blur();
onresize = drawTimeline;
onbeforeunload = (leaving) => {
  if (unsaved) leaving.preventDefault();
};
$("#save").onclick = save;
$("#threshold").oninput = show;
$("#threshold").onchange = () => $("#order").value === "doubt" && arrange();
$("#order").onchange = $("#label").onchange = ({ target }) => {
  target.blur();
  arrange();
};
$("#earlier").onclick = () => moveTo(current - (current % PAGE) - PAGE);
$("#later").onclick = () => moveTo(current - (current % PAGE) + PAGE);

const labels = [...new Set(events.map((event) => event.label))].sort();
$("#label").append(new Option("All"), ...labels.map((label) => new Option(label, label)));
$("#sounds").hidden = labels.length < 2;
withStorage((storage) => {
  for (const [id, verdict] of JSON.parse(storage.getItem(`earmark-${data.id}`)) ?? []) events[id].verdict = verdict;
});
arrange();
