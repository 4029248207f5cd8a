/** @import { Match, Queue, Shard } from '../api.js' */
/** @import { Status } from './admin.js' */
/** @import { Staff, StaffView } from './main.js' */

import { all } from '../api.js'
import { el } from '../dom.js'
import { count, number } from '../format.js'
import { card, empty, heading, tiles } from '../parts.js'
import { matchItem, queueList, shardList, stateBadge } from '../views/live.js'
import { read, route, send } from './admin.js'
import { asking, reasonField, typed } from './dialog.js'

/** @type {StaffView} */
export async function network ({ games }, staff) {
  /** @type {[Status, Match[], Queue[]]} */
  const data = await Promise.all([read('status'), all('matches', read), all('queues')])
  const [status, matches, queues] = data
  const [shards, others] = [status.servers.filter(s => s.role === 'shard'), status.servers.filter(s => s.role !== 'shard')]
  return {
    title: 'Network',
    watch: data,
    draw: () => [
      heading('Network', el('span.actions', networkButtons(staff, status))),
      ...alarms(status).map(words => el('section.card.alarm', words)),
      tiles([
        ['Players online', number(status.players)], ['In queues', number(status.queued)],
        ['Live matches', number(status.matches)], ['Free match slots', number(status.freeSlots)]
      ]),
      el('div.columns',
        el('div', card('Matches', matches.length === 0
          ? empty('No match is running')
          : el('ul.list', matches.map(m => matchItem(games, m, el('div.row', el('code.muted', m.shard),
            staff.may('rounds.stop') && m.state !== 'FINISHED' && el('span.end', stopButton(m)))))))),
        el('div',
          card('Shards', shardList(shards, s => staff.may('network.drain') && el('div.actions', s.state !== 'draining' && drainButton(s, shards, false), drainButton(s, shards, true)))),
          card('Queues', queueList(games, queues)),
          others.length > 0 && card('Other servers', el('ul.list', others.map(s => el('li', el('div.row.wrap', el('code', s.id), el('span.end', stateBadge(s.state)))))))))
    ]
  }
}

/** @param {Status} status */
const alarms = status => [
  ...status.maintenance ? ['Maintenance is on: only staff can join.'] : [],
  ...status.whitelist ? ['The whitelist is on.'] : [],
  ...status.redisFull ? ['Redis is full, so no match can start.'] : [],
  ...status.failedLinks.map(l => `${l.proxy} cannot reach ${l.server}${l.reason ? `: ${l.reason}` : '.'}`)
]

/**
 * @param {Staff} staff
 * @param {Status} status
 */
const networkButtons = (staff, status) => [
  staff.may('network.announce') && asking('Announce', '', () => ({
    title: 'Announce to everyone?',
    body: [reasonField('Message', true, 'Everyone online reads it, in lobbies and in matches.')],
    verb: 'Announce',
    act: form => send('POST', 'actions', { kind: 'announce', ...typed(form) }).then(() => 'Announced.')
  })),
  staff.may('network.maintenance') && (status.maintenance
    ? asking('End maintenance', '', () => ({
      title: 'End maintenance?',
      body: [el('p', 'Players can join again at once.')],
      verb: 'End maintenance',
      act: () => send('POST', 'actions', { kind: 'maintenance-off' }).then(() => 'Maintenance is off.')
    }))
    : asking('Start maintenance', '', () => ({
      title: 'Start maintenance?',
      body: [el('p', 'Everyone but staff is disconnected, and cannot join until it ends.'), reasonField('Reason', false, 'Players who are turned away read this.')],
      verb: 'Start maintenance',
      grave: true,
      act: form => send('POST', 'actions', { kind: 'maintenance-on', ...typed(form) }).then(() => 'Maintenance is on.')
    }))),
  staff.may('network.reload') && asking('Reload', '', () => ({
    title: 'Reload the config?',
    body: [el('p', 'Every process reads its config file again. If any finds a fault, nothing changes.')],
    verb: 'Reload',
    act: async () => {
      const { processes, silent, versions } = await send('POST', 'reload')
      return `Reloaded ${count(processes, 'process', 'processes')}.${silent ? ` ${number(silent)} did not answer.` : ''}${versions > 1 ? ' Their config files differ.' : ''}`
    }
  }))
]

/** @param {Match} match */
const stopButton = match => asking('Stop', `round ${match.round}`, () => ({
  title: `Stop round ${match.round}?`,
  body: [el('p', 'It ends as aborted, and counts for nobody.')],
  verb: 'Stop',
  grave: true,
  act: () => send('POST', route`matches/${match.id}/stop`).then(() => `Stopped round ${match.round}.`)
}))

/**
 * @param {Shard} shard
 * @param {Shard[]} shards
 * @param {boolean} migrate
 */
function drainButton (shard, shards, migrate) {
  const verb = migrate ? 'Migrate' : 'Drain'
  return asking(verb, shard.id, () => ({
    title: `${verb} ${shard.id}?`,
    body: [
      el('p', `It takes no new match, ${migrate ? 'moves its own to shards that have room' : 'finishes its own'}, and exits. The console cannot start it again.`),
      !shards.some(s => s !== shard && s.state === 'ready') && el('p.refusal', 'No other shard is ready, so no match can start until one is.')
    ],
    verb,
    grave: true,
    act: () => send('POST', route`shards/${shard.id}/drain`, undefined, { migrate: String(migrate) }).then(() => `${shard.id} is ${migrate ? 'moving its matches' : 'draining'}.`)
  }))
}
