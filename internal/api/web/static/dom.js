// Makes elements. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | number | false | undefined} Child */

/**
 * @param {string} name A tag, with any classes: "span.badge.won".
 * @param {...(Child | Child[])} children
 */
export function el (name, ...children) {
  const [tag, ...classes] = name.split('.')
  const element = document.createElement(tag)
  element.classList.add(...classes)
  for (const child of children.flat()) {
    if (child !== false && child !== undefined) element.append(typeof child === 'number' ? String(child) : child)
  }
  return element
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 */
export function set (element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value))
  return element
}

/**
 * The address of a view of this page.
 * @param {(string | number)[]} path
 * @param {Record<string, string>} [query] Empty values are left out.
 */
export function address (path, query = {}) {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)))
  return '#/' + path.map(encodeURIComponent).join('/') + (search && '?' + search)
}

/**
 * @param {string} href
 * @param {...(Child | Child[])} children
 */
export function link (href, ...children) {
  return /** @type {HTMLAnchorElement} */ (set(el('a', ...children), { href }))
}
