// Keeps a picture of a replay's map as it was in any frame.

/** @import { Track } from './api.js' */

import { url } from './api.js'

const retryAfter = 2000

/**
 * Asks for a map's picture until it comes, or the api says that it has none.
 * @param {string} digest
 */
async function pictureOf (digest) {
  for (;;) {
    try {
      const response = await fetch(url(`pictures/${digest}`))
      if (response.ok) return await createImageBitmap(await response.blob()).catch(() => undefined)
      if (response.status < 500 && response.status !== 429) return undefined
    } catch { /* The server cannot be reached. */ }
    await new Promise(resolve => setTimeout(resolve, retryAfter))
  }
}

/**
 * A canvas with a pixel for each block of a square, which may reach beyond the map.
 * @param {Track['maps'][number]} ground
 * @param {{x: number, z: number, size: number}} area
 * @param {() => void} loaded
 */
export function changingGround (ground, area, loaded) {
  const [x, z, size] = [Math.floor(area.x), Math.floor(area.z), Math.ceil(area.size) + 1]
  const canvas = new OffscreenCanvas(size, size)
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'))
  const changes = ground.changes ?? []
  let drawn = 0 // of the changes

  /** @type {ImageBitmap | undefined} */
  let picture
  const rewind = () => {
    drawn = 0
    pen.clearRect(0, 0, size, size)
    if (picture) pen.drawImage(picture, ground.x - x, ground.z - z)
  }
  pictureOf(ground.digest).then(bitmap => {
    picture = bitmap
    rewind()
    loaded()
  })

  /** @param {number} frame */
  function at (frame) {
    if (drawn > 0 && changes[drawn - 1][0] > frame) rewind()
    for (; drawn < changes.length && changes[drawn][0] <= frame; drawn++) {
      const [, blockX, blockZ, rgba] = changes[drawn]
      pen.clearRect(blockX - x, blockZ - z, 1, 1)
      pen.fillStyle = `#${rgba.toString(16).padStart(8, '0')}`
      pen.fillRect(blockX - x, blockZ - z, 1, 1)
    }
    return canvas
  }
  return { x, z, size, at }
}
