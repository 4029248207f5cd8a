// The page that anyone may see.

import { start } from './router.js'
import { leaderboards } from './views/leaderboards.js'
import { live } from './views/live.js'
import { profile } from './views/profile.js'
import { round } from './views/round.js'
import { rounds } from './views/rounds.js'

const copiedFor = 2000

/** @param {Element} strip Has the network's address, and a button. */
function offerAddress (strip) {
  const [words, button] = /** @type {HTMLElement[]} */ ([...strip.querySelectorAll('strong, button')])
  button.addEventListener('click', async () => {
    let copied = true
    try {
      await navigator.clipboard.writeText(words.textContent ?? '')
    } catch { // A page on plain HTTP has no such clipboard.
      getSelection()?.selectAllChildren(words)
      copied = document.execCommand('copy')
    }
    button.textContent = copied ? 'Copied' : 'Selected'
    setTimeout(() => { button.textContent = 'Copy' }, copiedFor)
  })
}

document.querySelectorAll('.join').forEach(offerAddress)
start((section, item) => new Map([
  ['', live], ['leaderboards', leaderboards], ['rounds', item ? round : rounds], ['players', item ? profile : undefined]
]).get(section))
