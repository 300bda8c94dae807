// The timeline: time across, score upward.

const timeline = $("#timeline");
const LEFT = 28, TOP = 8, BOTTOM = 20;

function scales() {
  const { clientWidth: width, clientHeight: height } = timeline, alone = chosen("#recording");
  const recordings = data.recordings.filter(([file]) => alone === null || file === alone);
  const [origin, span] = alone === null ? [0, length] : [starts.get(alone), recordings[0][1]];
  const x = (seconds) => LEFT + ((width - LEFT - 8) * (seconds - origin)) / span;
  const y = (score) => TOP + (height - TOP - BOTTOM) * (1 - clamp(score, 0, 1));
  return { width, height, x, y, recordings };
}

function drawTimeline() {
  const { width, height, x, y, recordings } = scales(), level = threshold(), style = getComputedStyle(timeline);
  const colour = (name) => style.getPropertyValue(`--${name}`);
  Object.assign(timeline, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = timeline.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  recordings.forEach(([file, seconds], index) => {
    const left = x(starts.get(file)), span = x(seconds) - x(0);
    const name = `${file.split(/[\\/]/).pop()} (${clock(seconds).slice(0, -3)})`;
    pen.fillStyle = colour(index % 2 ? "paper" : "ground");
    pen.fillRect(left, y(1), span, y(0) - y(1));
    pen.fillStyle = colour("soft");
    if (span > 40 && pen.measureText(name).width < span - 6) pen.fillText(name, left + 2, height - 4);
  });
  for (const score of [0, 0.5, 1]) pen.fillText(score.toFixed(1), 2, y(score) + 4);
  pen.fillRect(LEFT, y(level), width - LEFT - 8, 1);
  for (const verdict of ["unreviewed", "confirmed", "rejected"]) {
    const size = verdict === "unreviewed" ? (listed.length > 1000 ? 2 : 4) : 6;
    pen.fillStyle = colour(verdict);
    for (const event of listed.filter((event) => event.verdict === verdict)) {
      pen.globalAlpha = verdict === "unreviewed" && strength(event) < level ? 0.35 : 1;
      pen.fillRect(x(position(event)) - size / 2, y(strength(event)) - size / 2, size, size);
    }
  }
  if (!current) return;
  Object.assign(pen, { globalAlpha: 1, strokeStyle: colour("ink"), lineWidth: 2 });
  pen.arc(x(position(current)), y(strength(current)), 6, 0, 2 * Math.PI);
  pen.stroke();
}

timeline.onclick = ({ offsetX, offsetY }) => {
  const { x, y } = scales();
  const away = listed.map((event) => Math.hypot(x(position(event)) - offsetX, y(strength(event)) - offsetY));
  moveTo(listed[away.indexOf(Math.min(...away))]);
};
