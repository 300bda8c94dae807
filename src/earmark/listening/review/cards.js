// One event as a card: its picture, its sound, and the gestures that correct it.
// Every name from a label file reaches the page through textContent.

const player = new Audio();
let playing = null; // the card that is heard, and its playhead's animation

const media = (item) => $(`#media-${item.clip}`).textContent.split(" ");
const share = (item, seconds) => (seconds - item.start) / (item.end - item.start);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function clock(seconds) {
  const text = new Date(Math.round(seconds * 100) * 10).toISOString().slice(14, 22);
  return seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${text}` : text;
}

function makeCard(item) {
  const card = $("#card").content.firstElementChild.cloneNode(true), parts = item.file.split(/[\\/]/);
  $("img", card).src = `data:image/jpeg;base64,${media(item)[0]}`;
  $(".score", card).textContent = item.parent ? "added" : (item.score?.toFixed(2) ?? "");
  $(".file", card).textContent = parts.at(-1);
  $(".folder", card).textContent = parts.at(-2) ?? "";
  $(".file", card).title = $(".folder", card).title = item.file;
  $(".play", card).onclick = () => toggle(item, card);
  $("figure", card).onclick = () => toggle(item, card, true);
  describe(item, card);
  return card;
}

function describe(item, card) {
  place($(".event", card), item, item);
  $(".label", card).textContent = item.label || "(no label)";
  $(".time", card).textContent = clock(item.onset);
  $(".length", card).textContent = `${+(item.offset - item.onset).toPrecision(2)} s`;
}

function place(box, item, { onset, offset }) {
  const [left, right] = [onset, offset].map((seconds) => 100 * clamp(share(item, seconds), 0, 1));
  Object.assign(box.style, { left: `${left}%`, width: `${right - left}%` });
  return box;
}

function exampleCard(example) {
  const card = makeCard(example);
  card.querySelectorAll(".score, .confirmed, .rejected, .missed, .handle").forEach((part) => part.remove());
  $(".label", card).disabled = true;
  return card;
}

function eventCard(event) {
  const card = makeCard(event), figure = $("figure", card), input = $(".relabel", card);
  card.onpointerdown = () => choose(event);
  card.addEventListener("focusin", () => choose(event));
  for (const verdict of ["confirmed", "rejected"]) {
    // A second click takes an answer back, but confirming a correction must not throw it away.
    $(`.${verdict}`, card).onclick = () => judge(event, event.verdict === verdict && !isCorrected(event) ? "unreviewed" : verdict);
  }
  if (event.parent) $(".rejected", card).textContent = "Remove";
  $(".missed", card).onclick = () => {
    marking = marking === event ? null : event;
    $("#saved").hidden = true;
    show();
    card.scrollIntoView({ block: "nearest" });
  };
  $(".label", card).onclick = () => {
    [$(".label", card).hidden, input.hidden] = [true, false];
    Object.assign(input, { value: "", placeholder: event.label }).focus();
  };
  input.onkeydown = ({ key }) => {
    if (key === "Escape") input.value = "";
    if (key === "Escape" || key === "Enter") card.focus();
  };
  input.onblur = () => {
    [$(".label", card).hidden, input.hidden] = [false, true];
    const typed = input.value.trim(), label = labels().find((each) => each.toLowerCase() === typed.toLowerCase());
    if (typed) correct(event, { label: label ?? typed });
  };
  for (const handle of card.querySelectorAll(".handle")) {
    handle.onkeydown = (press) => {
      const step = { ArrowLeft: -0.01, ArrowRight: 0.01 }[press.key], { end } = handle.dataset;
      if (!step) return;
      press.stopPropagation();
      correct(event, withEnd(event, end, event[end] + step * (event.end - event.start)));
    };
  }
  figure.onpointerdown = (press) => drag(event, card, press);
  return card;
}

// The other events within a card's picture, so that one that was found is not marked as missed.
function drawNeighbours(event, card, others) {
  card.querySelectorAll(".neighbour").forEach((box) => box.remove());
  for (const other of others) {
    if (other === event || other.offset <= event.start || other.onset >= event.end) continue;
    const box = Object.assign(document.createElement("span"), { className: "neighbour" });
    $("img", card).after(place(box, event, other));
  }
}

// Dragging

function withEnd(event, end, seconds) {
  const least = (event.end - event.start) / 100;
  const [from, to] = end === "onset" ? [event.start, event.offset - least] : [event.onset + least, event.end];
  return { onset: event.onset, offset: event.offset, [end]: +clamp(seconds, from, to).toFixed(4) };
}

// While marking, a drag gives the missed event's ends, and a tap its middle.
function between(event, from, to) {
  const half = (event.offset - event.onset) / 2, tapped = Math.abs(to - from) < (event.end - event.start) / 50;
  const ends = tapped ? [from - half, from + half] : [Math.min(from, to), Math.max(from, to)];
  const [onset, offset] = ends.map((seconds) => +clamp(seconds, event.start, event.end).toFixed(4));
  return { onset, offset };
}

function drag(event, card, press) {
  const figure = $("figure", card), adding = marking === event, { end } = press.target.dataset;
  figure.onclick = adding || end ? null : () => toggle(event, card, true);
  if (press.button || !(adding || end)) return;
  const { left, width } = figure.getBoundingClientRect();
  const time = ({ clientX }) => event.start + ((clientX - left) / width) * (event.end - event.start);
  const from = time(press), grabbed = Math.min(event[end], event.end);
  const span = (move) => (adding ? between(event, from, time(move)) : withEnd(event, end, grabbed + time(move) - from));
  figure.setPointerCapture(press.pointerId);
  figure.onpointermove = (move) => place($(".event", card), event, span(move));
  figure.onpointerup = figure.onpointercancel = (lift) => {
    figure.onpointermove = figure.onpointerup = figure.onpointercancel = null;
    if (lift.type === "pointercancel" || (!adding && Math.abs(lift.clientX - press.clientX) < 2)) show();
    else if (adding) addMissed(event, span(lift));
    else correct(event, span(lift));
  };
}

// Sound

function toggle(item, card, whole = false) {
  if (playing?.card === card) stop();
  else play(item, card, whole);
}

function play(item, card, whole = false) {
  stop();
  const now = (playing = { card });
  $(".play", card).textContent = "■ Stop";
  player.onloadedmetadata = () => {
    const [onset, offset] = [item.onset, item.offset].map((seconds) => share(item, seconds) * player.duration);
    const margin = whole ? Infinity : clamp((offset - onset) / 2, 0.2, 0.5);
    const [from, to] = [onset - margin, offset + margin].map((seconds) => clamp(seconds, 0, player.duration));
    player.currentTime = from;
    player.onplaying = () => {
      const left = [from, to].map((seconds) => `${(100 * seconds) / player.duration}%`);
      now.playhead?.cancel();
      now.playhead = $(".playhead", card).animate({ left }, 1000 * (to - from));
      now.playhead.onfinish = stop;
    };
    player.play().catch(() => playing === now && stop()); // rejected when the next clip cuts in
  };
  player.src = `data:audio/mpeg;base64,${media(item)[1]}`;
}

function stop() {
  player.onloadedmetadata = player.onplaying = null;
  player.pause();
  playing?.playhead?.cancel();
  if (playing) $(".play", playing.card).textContent = "▶ Play";
  playing = null;
}
