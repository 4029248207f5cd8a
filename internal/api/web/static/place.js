// Keeps a reader's place in a view that is drawn again: what is on the screen, and where the keyboard is.

const main = /** @type {HTMLElement} */ (document.querySelector('main'))

/** The view's links and buttons, each with what it is known by from one drawing to the next. */
const controls = () => /** @type {HTMLElement[]} */ ([...main.querySelectorAll('a, button:not([hidden])')])
  .map(element => ({ element, id: `${element.getAttribute('href')} ${element.ariaLabel ?? element.textContent}` }))

/**
 * @template {{id: string}} C
 * @param {C[]} list
 * @param {string} id
 */
const alike = (list, id) => list.filter(control => control.id === id)

/** Notes the place, and returns the means of going back to it. */
export function notePlace () {
  const scroll = scrollY
  const before = controls().map(({ element, id }) => ({
    id, focused: element === document.activeElement, top: element.getBoundingClientRect().top, wanders: element.matches('.player')
  }))

  /**
   * The first of some controls that is still there, and cannot be taken for another.
   * @param {typeof before} candidates
   */
  function landmark (candidates) {
    const now = controls()
    const found = candidates.find(c => !c.wanders && alike(before, c.id).length === 1 && alike(now, c.id).length === 1)
    return found && { top: found.top, element: alike(now, found.id)[0].element }
  }

  return {
    /** Puts what was on the screen where it was, whatever has come or gone above it. */
    scroll () {
      const mark = scroll > 0 && landmark(before.filter(c => c.top > 0 && c.top < innerHeight))
      const by = mark ? mark.element.getBoundingClientRect().top - mark.top : scroll - scrollY
      if (Math.abs(by) >= 1) scrollBy(0, by)
    },

    /** Gives the keyboard the control that it had, or else one shortly before it. */
    focus () {
      const at = before.findIndex(c => c.focused)
      if (at < 0) return
      const same = alike(controls(), before[at].id)
      const control = same[alike(before, before[at].id).indexOf(before[at])] ?? same.pop() ?? landmark(before.slice(0, at).reverse())
      ;(control?.element ?? main).focus({ preventScroll: true })
    }
  }
}
