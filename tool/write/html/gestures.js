// Turns the mouse, fingers and keys into calls of `actions`. Distances are in pixels.
//   zoom(factor, x)   pan(dx)   scroll(dy)   fit()
//   point(x, y)       choose(x, y)           step(direction)   climb(direction)   frame()

const DRAG_FROM = 4; // a shorter move is still a click
const KEY_ZOOM = 1.6;
const KEY_PAN = 80;

function listenToPointers(canvas, actions) {
  const held = new Map();
  const spotOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();

    return { x: event.clientX - left, y: event.clientY - top };
  };
  let moved = 0;

  canvas.onpointerdown = (event) => {
    moved = held.size ? DRAG_FROM : 0;
    held.set(event.pointerId, spotOf(event));
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const [was, now] = [held.get(event.pointerId), spotOf(event)];
    const other = [...held.values()].find((spot) => spot !== was);

    if (!was) return actions.point(now.x, now.y);
    held.set(event.pointerId, now);
    moved += Math.abs(now.x - was.x) + Math.abs(now.y - was.y);
    if (other) return actions.zoom(Math.max(Math.abs(now.x - other.x), 20) / Math.max(Math.abs(was.x - other.x), 20), other.x);
    actions.pan(now.x - was.x);
    actions.scroll(was.y - now.y);
  };
  canvas.onpointerup = (event) => {
    const { x, y } = spotOf(event);

    if (held.delete(event.pointerId) && moved < DRAG_FROM) actions.choose(x, y);
  };
  canvas.onpointercancel = (event) => held.delete(event.pointerId);
  canvas.onpointerleave = () => actions.point(-1, -1);
  canvas.ondblclick = actions.frame;

  // Until the timeline has been clicked, a plain wheel scrolls the page past it.
  const onWheel = (event) => {
    const { x } = spotOf(event);
    const scale = event.deltaMode ? 30 : 1;

    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) actions.pan(-scale * (event.deltaX || event.deltaY));
    else if (event.ctrlKey || event.metaKey || (document.activeElement === canvas && x > TITLES_WIDTH))
      actions.zoom(2 ** ((-scale * event.deltaY) / 200), x);
    else return;
    event.preventDefault();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

function listenToKeys(canvas, actions) {
  const keys = [
    [["+", "=", "w"], () => actions.zoom(KEY_ZOOM)],
    [["-", "s"], () => actions.zoom(1 / KEY_ZOOM)],
    [["ArrowLeft", "a"], () => actions.pan(KEY_PAN)],
    [["ArrowRight", "d"], () => actions.pan(-KEY_PAN)],
    [["ArrowUp"], () => actions.climb(-1)],
    [["ArrowDown"], () => actions.climb(1)],
    [[","], () => actions.step(-1)],
    [["."], () => actions.step(1)],
    [["f", "Enter"], actions.frame],
    [["0", "Home"], actions.fit],
  ];

  canvas.onkeydown = (event) => {
    const key = keys.find(([names]) => names.includes(event.key));

    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    key[1]();
  };
}
