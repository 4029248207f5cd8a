// Draws a face for a name. Real skins would have to be fetched from outside.

import { set } from './dom.js'

const skins = ['#f3cfae', '#e4b48c', '#c98f66', '#a06a45', '#734a30', '#8fbf7f']
const hairs = ['#2b2320', '#5a3a22', '#a5562b', '#d9b04f', '#c9ccd4', '#3f5fa8', '#9c3f6b']
const eyes = ['#3b64c4', '#2f7d4a', '#4a2f1c', '#6c43a8']

/** @param {string} name */
export function face (name) {
  let hash = 2166136261 // FNV-1a
  for (const letter of name.toLowerCase()) hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619) >>> 0
  const roll = (/** @type {number} */ sides) => {
    const side = hash % sides
    hash = Math.floor(hash / sides)
    return side
  }

  const canvas = set(document.createElement('canvas'), { class: 'face', width: 8, height: 8, 'aria-hidden': 'true' })
  const pen = canvas.getContext('2d')
  if (!pen) return canvas
  /** @type {(colour: string, x: number, y: number, width: number, height: number) => void} */
  const mirrored = (colour, x, y, width, height) => {
    pen.fillStyle = colour
    pen.fillRect(x, y, width, height)
    pen.fillRect(8 - x - width, y, width, height)
  }
  const hair = hairs[roll(hairs.length)]
  mirrored(skins[roll(skins.length)], 0, 0, 4, 8)
  mirrored(hair, 0, 0, 4, 2)
  mirrored(hair, 0, 2, 1, 1 + 2 * roll(3))
  pen.fillRect(1 + roll(4), 2, roll(4), 1)
  mirrored('#fff', 1, 4, 1, 1)
  mirrored(eyes[roll(eyes.length)], 2, 4, 1, 1)
  mirrored('#6b3a32', 3, 6, 1, 1)
  return canvas
}
