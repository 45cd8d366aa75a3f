// Draws sketches of elements. Only what differs from the last sketch is touched, so a field keeps
// its focus and its cursor, and a pane its place. Strings only ever become text.

/**
 * Sketches an element. It stays the same element for as long as its place, `tag` and `key` do.
 * @param {string} tag Such as `p`, or `p.quiet` with a class.
 * @param {Record<string, any>} properties Attributes, handlers such as `onclick`, `key`, and `onshown`
 *   for an element that is new.
 * @param {Part[]} children One that is left out as `false` still holds its place.
 * @returns {Sketch}
 */
export const sketch = (tag, properties = {}, ...children) => ({ tag, properties, children });

/** @type {WeakMap<Node, Sketch>} */
const drawnFrom = new WeakMap();

/**
 * @param {Element} parent
 * @param {Part[]} parts
 */
export function draw(parent, ...parts) {
  /** @type {Element[]} */
  const made = [];
  drawChildren(parent, parts, made);
  made.forEach((element) => drawnFrom.get(element)?.properties.onshown?.(element));
}

/**
 * @param {Element} parent
 * @param {Part[]} parts
 * @param {Element[]} made Gets each new element.
 */
function drawChildren(parent, parts, made) {
  const nodes = [...parent.childNodes];
  nodes.slice(parts.length).forEach((node) => node.remove());
  parts.forEach((part, index) => {
    const node = drawPart(nodes[index], part || "", made);
    if (!nodes[index]) parent.append(node);
    else if (node !== nodes[index]) nodes[index].replaceWith(node);
  });
}

/**
 * Returns `old`, brought up to date, or else a new node.
 * @param {Node | undefined} old
 * @param {Sketch | Node | string} part
 * @param {Element[]} made
 * @returns {Node}
 */
function drawPart(old, part, made) {
  if (typeof part === "string") return old instanceof Text && old.data === part ? old : new Text(part);
  if (part instanceof Node) return old?.isEqualNode(part) ? old : part;

  const earlier = old && drawnFrom.get(old);
  const isSame = earlier?.tag === part.tag && earlier.properties.key === part.properties.key;
  const [name, ...classes] = part.tag.split(".");
  const element = isSame ? /** @type {Element} */ (old) : document.createElement(name);
  if (!isSame) {
    element.classList.add(...classes);
    made.push(element);
  }
  drawChildren(element, part.children, made);
  const before = isSame ? earlier.properties : {};
  for (const property of Object.keys({ ...before, ...part.properties })) {
    setProperty(element, property, part.properties[property], before[property]);
  }
  drawnFrom.set(element, part);
  return element;
}

/**
 * @param {any} element
 * @param {string} name
 * @param {any} value
 * @param {any} before
 */
function setProperty(element, name, value, before) {
  if ((name === "value" && element.matches("input, textarea, select")) || name === "checked" || name.startsWith("on")) {
    // Setting a field to the text that it has would move its cursor.
    if (element[name] !== value) element[name] = value;
  } else if (name === "key" || value === before) {
    return;
  } else if (name === "style") {
    element.style.cssText = value ?? "";
  } else if (value === false || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}
