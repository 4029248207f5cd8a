// What the checks of the public page and of the console share.
// With SCREENSHOTS set to a folder, fits leaves a picture of each view there.
const assert = require('node:assert/strict')

const region = (page, name) => page.getByRole('region', { name, exact: true })
const sees = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor()
const follow = (within, name) => within.getByRole('link', { name, exact: true }).first().click()

/** Goes to a view, and waits until it shows some text. */
async function open (page, hash, shows) {
  await page.evaluate(hash => { location.hash = '#/nowhere/' + hash }, hash)
  await sees(page, 'There is no such page')
  await page.evaluate(hash => { location.hash = '#/' + hash }, hash)
  await sees(page.locator('main'), shows)
}

async function fits (page, name) {
  const cut = await page.evaluate(() => [...document.querySelectorAll('html, dialog, .card, .table, .player > span')].filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent))
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${page.viewportSize().width}.png`, fullPage: await page.getByRole('dialog').count() === 0 })
  assert.deepEqual(cut, [], `${name} at ${page.viewportSize().width} px`)
}

/** The contrast of an element's text against its card, as WCAG defines it. */
const contrast = text => text.evaluate(element => {
  const [style, card] = [getComputedStyle(element), getComputedStyle(element.closest('.card'))]
  const [ink, paper] = [style.color, card.backgroundColor].map(colour => colour.match(/[\d.]+/g).slice(0, 3).map(v => v / 255))
  const light = rgb => rgb.map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4).reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05)
  const ratio = light(ink.map((v, i) => paper[i] + (v - paper[i]) * style.opacity)) / light(paper)
  return Math.max(ratio, 1 / ratio)
})

module.exports = { region, sees, follow, open, fits, contrast }
