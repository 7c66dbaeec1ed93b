// Who wins with best play, after each move. It draws what is proved, and dots where nothing is.
import { svg } from "../dom.js";

const [WIDTH, HEIGHT, MARGIN, SWING] = [340, 104, 8, 28];
const HEIGHTS = { win: 1, draw: 0, loss: -1 };

/** For each position: 1 if player 1 wins, 0 for a draw, -1 if player 1 loses, or null. */
function values(marks, count) {
  const signed = (value, { player }) => (value ? HEIGHTS[value] * (player === 1 ? 1 : -1) : null);
  return Array.from({ length: count + 1 }, (_, index) => {
    const [last, next] = [marks[index - 1], marks[index]];
    return (last && signed(last.after, last)) ?? (next && signed(next.before, next)) ?? null;
  });
}

const HARMLESS = ["best", "slower_win", "quicker_loss", "unproved"];
export const isFault = (mark) => Boolean(mark) && !HARMLESS.includes(mark.kind);

/** `ends` names the top and the bottom. A click calls `onChoose` with the nearest position. */
export function graph({ marks, count, at, ends, onChoose }) {
  const step = (WIDTH - 2 * MARGIN) / Math.max(count, 1);
  const x = (index) => MARGIN + index * step;
  const y = (value) => HEIGHT / 2 - (value ?? 0) * SWING;
  const all = values(marks, count);

  function stretch(value, index) {
    const [from, to] = [x(Math.max(index - 0.5, 0)), x(Math.min(index + 0.5, count))];
    if (value === null) return svg("circle", { class: "open", cx: x(index), cy: y(0), r: 1.5 });
    const rise =
      (all[index - 1] ?? value) === value ? "" : `M${from} ${y(all[index - 1])}V${y(value)}`;
    const side = value > 0 ? "first" : "second";
    return [
      svg("path", { class: side, d: `M${from} ${y(0)}V${y(value)}H${to}V${y(0)}` }),
      svg("path", { class: "proved", d: `${rise}M${from} ${y(value)}H${to}` }),
    ];
  }

  const onpointerdown = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onChoose(Math.round((((clientX - left) / width) * WIDTH - MARGIN) / step));
  };
  const fault = ({ index }) =>
    svg("circle", { class: "fault", cx: x(index + 1), cy: y(all[index + 1]), r: 4 });
  const label = `Graph of the game. Top: ${ends[0]}. Bottom: ${ends[1]}.`;
  return svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": label,
      onpointerdown,
    },
    svg("path", { class: "cursor", d: `M${x(at)} ${y(1) - 5}V${y(-1) + 5}` }),
    all.map(stretch),
    marks.filter(isFault).map(fault),
    svg("text", { x: MARGIN, y: 15 }, ends[0]),
    svg("text", { x: MARGIN, y: HEIGHT - 7 }, ends[1]),
  );
}
