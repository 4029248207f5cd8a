// Checks what the pages do as they load a view again and again, against the answers in fixtures.js.
const assert = require('node:assert/strict')
const { pretend } = require('./fixtures')
const { region, sees, open } = require('./tools')

async function aReplayIsAskedForAgain (page, api) {
  const replay = api['rounds/50/replay']
  api['rounds/50/replay'] = 503
  await open(page, 'rounds/50', 'The replay did not load')
  await sees(page, 'Trying again')
  api['rounds/50/replay'] = 429
  await page.waitForResponse(response => response.status() === 429)
  api['rounds/50/replay'] = replay
  await page.getByRole('slider').waitFor()
}

async function aRoundWithoutAReplaySaysSoAndStopsAsking (page, api) {
  let asked = 0
  api['rounds/50/replay'] = () => ++asked && { status: 404, message: 'round 50 was played on other software, which records no replay' }
  await open(page, 'rounds/50', 'Round 50 was played on other software')
  for (let before = 0; before !== asked;) {
    before = asked
    await page.waitForTimeout(2500) // Longer than between two refreshes.
    assert.ok(asked <= 5, `it has asked ${asked} times`)
  }
}

async function theKeyboardKeepsItsPlaceInARedraw (page, api) {
  await open(page, '', 'Latest rounds')
  await page.getByRole('link', { name: 'All rounds' }).focus()
  api.network.players = 4321
  await sees(page, '4,321')
  await page.keyboard.press('Enter')
  await sees(page, 'Finished matches')
}

async function aClickOutlastsARedraw (page, api) {
  await open(page, '', 'Latest rounds')
  await page.getByRole('link', { name: 'All rounds' }).hover()
  await page.mouse.down()
  api.network.players++
  await page.waitForResponse('**/api/v1/network?*')
  await page.waitForTimeout(300) // Time for the redraw that must not come.
  await page.mouse.up()
  await sees(page, 'Finished matches')
}

async function aMapsPictureIsAskedForAgain (page, api) {
  api['pictures/0'] = 503
  await open(page, 'rounds/50', '0:00 / 1:00')
  api['pictures/0'] = 429
  await page.waitForResponse(response => response.status() === 429)
  api['pictures/0'] = 404
  await page.waitForResponse(response => response.status() === 404)
}

async function aReverseProxysOwn404IsNotBelieved (page) {
  const profile = '**/api/v1/players/ana?*'
  await page.route(profile, route => route.fulfill({ status: 404, body: '404 page not found' }))
  await open(page, 'players/ana', 'Trying again')
  await page.unroute(profile)
  await sees(page, 'Level 4')
}

async function whatIsBeingReadStaysWhereItIs (page, api) {
  await page.setViewportSize({ ...page.viewportSize(), height: 300 })
  await open(page, '', 'Latest rounds')
  const row = region(page, 'Latest rounds').getByRole('link', { name: '#90', exact: true })
  await row.evaluate(row => row.scrollIntoView({ block: 'center' }))
  const before = await row.boundingBox()
  api.matches.items.push(...[100, 101, 102].map(round => ({ ...api.matches.items[0], round })))
  await sees(region(page, 'Matches'), '#102')
  assert.ok(Math.abs((await row.boundingBox()).y - before.y) <= 1)
}

async function aListStaysAsLongAsItWasMade (page, api) {
  await open(page, 'reports', 'Suspect90')
  await page.getByRole('button', { name: 'Show more' }).click()
  const close = page.getByRole('button', { name: 'Close report 50' })
  await close.focus()
  api['admin/session'].name = 'Maurice' // The view is drawn again.
  await sees(page, 'Signed in as Maurice')
  await page.waitForResponse('**/admin/session?*')
  assert.equal(await page.locator('.report').count(), 50)
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), 'Close report 50')
}

async function aNoteOutlastsItsSignIn (page, api) {
  await open(page, 'reports', 'Suspect90')
  await page.getByRole('button', { name: 'Close report 90' }).click()
  const [dialog, session] = [page.getByRole('dialog'), api['admin/session']]
  await dialog.getByRole('textbox').fill('A long note')
  api['admin/session'] = api['admin/reports/90/close'] = 401
  await dialog.getByRole('button', { name: 'Close report' }).click()
  await sees(dialog, 'You are no longer signed in')
  await sees(page, 'You are not signed in')
  Object.assign(api, { 'admin/session': session, 'admin/reports/90/close': {} })
  await sees(page, 'Signed in as Mo')
  const [sent] = await Promise.all([page.waitForRequest('**/close*'), dialog.getByRole('button', { name: 'Close report' }).click()])
  assert.equal(sent.postDataJSON().reason, 'A long note')
}

const publicChecks = [
  aReplayIsAskedForAgain, aMapsPictureIsAskedForAgain, aRoundWithoutAReplaySaysSoAndStopsAsking, aReverseProxysOwn404IsNotBelieved,
  theKeyboardKeepsItsPlaceInARedraw, aClickOutlastsARedraw, whatIsBeingReadStaysWhereItIs
]

module.exports = async function checkRefreshes (page, base, privateBase) {
  for (const width of [1280, 320]) {
    for (const [address, checks] of [[base, publicChecks], [`${privateBase}admin/`, [aListStaysAsLongAsItWasMade, aNoteOutlastsItsSignIn]]]) {
      await page.setViewportSize({ width, height: 740 })
      await page.goto(address)
      for (const check of checks) await check(page, await pretend(page))
    }
  }
  await page.close()
}
