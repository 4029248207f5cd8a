// Takes each action of the staff console on a real network, at a desktop's width and at a phone's.
// Ada is an admin, and Mo a moderator.
const assert = require('node:assert/strict')
const { region, sees, follow, fits, contrast } = require('./tools')

const markup = '<b>you</b> are all <img src=x> terrible'
const button = (within, name) => within.getByRole('button', { name, exact: true })
const sections = page => page.getByRole('navigation', { name: 'Sections' }).getByRole('link').allInnerTexts()

/** Opens a button's dialog by keyboard, and fills it in. */
async function begin (within, name, fields = {}) {
  await button(within, name).first().press('Enter')
  const dialog = (within.page?.() ?? within).getByRole('dialog')
  for (const [label, value] of Object.entries(fields)) {
    const control = dialog.getByLabel(new RegExp(`^${label}`))
    await (value.choose ? control.selectOption(value.choose) : value.file ? control.setInputFiles(value.file) : control.fill(value))
  }
  return dialog
}

const confirm = dialog => dialog.getByRole('button').last().press('Enter')

/** Confirms a dialog, and waits until the page says what was done. */
async function finish (dialog, done) {
  await confirm(dialog)
  await sees(dialog.page().locator('.done'), done)
  await dialog.page().locator('main:not([aria-busy])').waitFor()
}

const act = async (within, name, fields, done) => finish(await begin(within, name, fields), done)

async function find (page, name) {
  await page.getByRole('searchbox').fill(name)
  await page.keyboard.press('Enter')
  await page.getByRole('heading', { name, exact: true }).waitFor()
}

async function staffSignInOnce ({ ada, mo, api, base }) {
  await mo.goto(`${base}admin`)
  await sees(mo, 'You are not signed in')
  assert.deepEqual(await sections(mo), [])
  let link
  for (const [page, player] of [[ada, 'Ada'], [mo, 'Mo']]) {
    link = `${base}admin/${new URL((await api('admin/sign-in-links', { player })).url).hash}`
    await page.goto(link)
    await button(page, 'Sign in').waitFor()
    await fits(page, 'console-sign-in')
    await button(page, 'Sign in').press('Enter')
    await sees(page, 'No open reports')
    await sees(page, `Signed in as ${player}`)
  }
  assert.deepEqual([await sections(ada), await sections(mo)], [['Reports', 'Network', 'Maps', 'Log', 'Sign-ins'], ['Reports', 'Network', 'Log']])
  await mo.goto(link)
  await button(mo, 'Sign in').click()
  await sees(mo.getByRole('alert'), 'For a link that signs you in')
}

async function aModeratorSeesNoButtonThatTheyLack ({ mo, base, suspect }) {
  await mo.goto(`${base}admin/#/network`)
  await sees(region(mo, 'Matches'), suspect)
  assert.deepEqual(await mo.locator('main .button').allInnerTexts(), [])
  await mo.goto(`${base}admin/#/sign-ins`)
  await sees(mo, 'Mo lacks the permission')
  await find(mo, 'Ada')
  assert.deepEqual(await mo.locator('main .button').allInnerTexts(), [], 'nothing can be done to staff')
}

async function anAdminRunsTheNetwork ({ ada, api, cue, suspect }) {
  await follow(ada, 'Network')
  await sees(region(ada, 'Matches'), suspect)
  await fits(ada, 'console-network')
  const [{ round, shard }] = (await api('matches')).items

  await act(ada, 'Announce', { Message: 'Back in five' }, 'Announced')
  await cue('hear', 'Back in five')
  await act(ada, 'Reload', {}, 'Reloaded 1 process')

  const idle = (await api('shards')).items.find(s => s.id !== shard && s.state === 'ready').id
  await act(ada, `Drain ${idle}`, {}, `${idle} is draining`)
  await act(ada, `Migrate ${shard}`, {}, `${shard} is moving`)
  await region(ada, 'Matches').locator('code').filter({ hasNotText: shard }).waitFor()
  assert.deepEqual((await api('shards')).items.filter(s => [idle, shard].includes(s.id) && s.state === 'ready'), [])
  await cue('resumed')

  const stop = `Stop round ${round}`
  const dialog = await begin(ada, stop)
  await fits(ada, 'console-confirm')
  await ada.keyboard.press('Escape')
  await dialog.waitFor({ state: 'detached' })
  assert.equal(await ada.evaluate(() => document.activeElement.ariaLabel), stop)
  assert.equal((await api('matches')).items[0].state, 'ACTIVE', 'nothing is done until it is confirmed')
  await act(ada, stop, {}, `Stopped round ${round}`)
  await sees(ada, 'No match is running')
}

async function aModeratorWorksThroughAReport ({ mo, cue, suspect }) {
  await follow(mo, 'Reports')
  const report = mo.locator('.report')
  await sees(report, `said ${markup}`)
  await sees(report.getByRole('list', { name: `What ${suspect} said` }), markup)
  assert.equal(await mo.locator('main :is(b, img)').count(), 0)
  assert.ok(await contrast(report.locator('.muted').first()) >= 4.5)
  await fits(mo, 'console-reports')

  const moment = report.getByRole('link', { name: /^Watch round/ })
  const clock = (await moment.innerText()).split(' at ')[1]
  assert.notEqual(clock, '0:00')
  await Promise.all([mo.waitForResponse('**/admin/rounds/*/replay?*'), moment.click()]) // That route has private rounds too.
  await sees(region(mo, 'Replay'), `${clock} / `)
  assert.equal(await mo.getByLabel('Follow', { exact: true }).inputValue(), suspect)
  await mo.goBack()

  await act(report, `Warn ${suspect}`, { Reason: 'Be kind' }, `Warned ${suspect}`)
  await cue('hear', 'Be kind')
  await act(mo, await report.getByRole('button', { name: 'Close' }).getAttribute('aria-label'), { Note: 'Warned them' }, 'Closed report')
  await sees(mo, 'No open reports')
  await follow(mo, 'Closed')
  await sees(mo, 'Closed by Mo')
}

async function aModeratorActsOnAPlayer ({ mo, api, cue, suspect }) {
  await find(mo, suspect)
  await sees(region(mo, 'History'), 'Be kind')
  const mute = await begin(mo, `Mute ${suspect}`, { Reason: 'Cool down', 'For how long': 'a while' })
  await confirm(mute)
  await sees(mute.getByRole('alert'), '"a while" is not a time')
  await fits(mo, 'console-mute')
  await mute.getByLabel('For how long').fill('2h')
  await finish(mute, 'Muted')
  await cue('hear', 'Cool down')
  await sees(mo, 'Muted until')
  await fits(mo, 'console-player')
  await act(mo, `Unmute ${suspect}`, {}, 'Unmuted')
  await act(mo, `Kick ${suspect}`, { Reason: 'Take a break' }, 'Kicked')
  await sees(mo, 'Offline')
  await act(mo, `Ban ${suspect}`, { Reason: markup, 'For how long': 'forever' }, 'Banned')
  await sees(mo, 'Banned for good')

  await follow(mo, 'Log')
  await sees(mo, 'By Ada')
  await fits(mo, 'console-log')
  await follow(mo, 'Bans in force')
  await act(mo, `Unban ${suspect}`, {}, 'Unbanned')
  await sees(mo, 'Nothing here')
  const { items } = await api('admin/actions?limit=12')
  assert.deepEqual(items.slice(0, 7).map(a => `${a.kind} by ${a.by}`), ['unban', 'ban', 'kick', 'unmute', 'mute', 'report-close', 'warn'].map(kind => `${kind} by Mo`))
  assert.equal(items.find(a => a.kind === 'round-stop').by, 'Ada')
}

async function anAdminClosesTheNetwork ({ ada, api }) {
  await act(ada, 'Start maintenance', { Reason: 'New maps' }, 'Maintenance is on')
  await sees(ada, 'only staff can join')
  await act(ada, 'End maintenance', {}, 'Maintenance is off')
  assert.equal((await api('admin/status')).maintenance, false)
}

async function aGroupOpensASectionAtOnce ({ ada, mo }) {
  await find(ada, 'Mo')
  await act(ada, 'Add to a group', { Group: { choose: 'builders' }, Reason: 'The new arena' }, 'Added Mo to builders')
  await sees(region(ada, 'Groups'), 'By Ada')
  await fits(ada, 'console-groups')
  await follow(mo, 'Maps')
  await sees(mo, 'None yet')
}

async function aBuilderUploadsAMap ({ mo, api, map }) {
  const dialog = await begin(mo, 'Upload a map', { File: { file: { name: 'notes.schem', mimeType: 'text/plain', buffer: Buffer.from('hello') } }, Game: { choose: 'bed-wars' } })
  await confirm(dialog)
  await sees(dialog.getByRole('alert'), /^notes\.schem: /)
  await fits(mo, 'console-upload')
  await dialog.getByLabel(/^File/).setInputFiles(map)
  await confirm(dialog)
  await dialog.getByRole('img', { name: 'A picture of gold-patio' }).waitFor()
  await sees(dialog, 'It is not played until it has')
  await fits(mo, 'console-preview')
  assert.deepEqual((await api('admin/maps')).items, [], 'nothing is stored until it is confirmed')
  await finish(dialog, 'Stored gold-patio, which is unfinished')

  for (const verb of ['Store', 'Replace']) {
    await confirm(await begin(mo, 'Upload a map', { File: { file: map }, Game: { choose: 'mace-roulette' }, Name: 'The Patio' }))
    await sees(dialog, `${verb} mace-roulette/the-patio?`)
    await finish(dialog, 'It can be played')
    await region(mo, 'Mace Roulette: the-patio').getByRole('img').waitFor()
  }
  await fits(mo, 'console-maps')
  assert.deepEqual((await api('admin/maps')).items.map(m => `${m.name} by ${m.by}`), ['gold-patio by Mo', 'the-patio by Mo'])
  await act(mo, 'Remove bed-wars/gold-patio', {}, 'Removed gold-patio')
  await act(mo, 'Remove mace-roulette/the-patio', {}, 'Removed the-patio')
  await sees(mo, 'None yet')
}

async function accessEndsAtOnce ({ ada, mo }) {
  await act(ada, 'Remove from builders', {}, 'Removed Mo from builders')
  await sees(mo, 'Not allowed')
  assert.deepEqual(await sections(mo), ['Reports', 'Network', 'Log'])
  await follow(ada, 'Sign-ins')
  await sees(ada, 'This one')
  await fits(ada, 'console-sign-ins')
  await act(ada, 'Revoke the sign-in of Mo', {}, 'Signed Mo out')
  await sees(mo, 'You are not signed in')
  await act(ada, 'Sign out', {}, 'Signed out')
  await sees(ada, 'You are not signed in')
}

module.exports = async function checkConsole ({ newPage, cue, base, token, map }) {
  const api = async (route, body) => {
    const response = await fetch(`${base}api/v1/${route}`, { method: body ? 'POST' : 'GET', body: JSON.stringify(body), headers: { Authorization: `Bearer ${token}` } })
    assert.ok(response.ok, `${route}: ${await response.clone().text()}`)
    return response.json()
  }
  for (const [width, colorScheme] of [[1280, 'light'], [320, 'dark']]) {
    const [ada, mo] = await Promise.all([0, 1].map(() => newPage({ viewport: { width, height: 740 }, colorScheme })))
    const scene = { ada, mo, api, cue, base, map, suspect: `Troublemaker${width}` }
    await staffSignInOnce(scene)
    await cue('report', scene.suspect, markup)
    for (const check of [
      aModeratorSeesNoButtonThatTheyLack, anAdminRunsTheNetwork, aModeratorWorksThroughAReport, aModeratorActsOnAPlayer,
      anAdminClosesTheNetwork, aGroupOpensASectionAtOnce, aBuilderUploadsAMap, accessEndsAtOnce
    ]) await check(scene)
    await Promise.all([ada.close(), mo.close()])
  }
}
