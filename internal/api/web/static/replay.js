// Plays a round's track from above, with a scrubber and the kill feed.

/** @import { Failure, Replay, Track } from './api.js' */

import { address, el, link, set } from './dom.js'
import { capitalise, duration, spell } from './format.js'
import { changingGround } from './ground.js'
import { badge, card, empty } from './parts.js'

const speeds = [0.5, 1, 2, 4, 8]
/** Blocks of ground that are shown around everywhere that anyone went. */
const margin = 14
/** Frames that a trail is long. */
const trailFrames = 10
/** A longer step between two frames, in tenths of a block, is a teleport. */
const longestStride = 120
/** Blocks across the view of a player who is followed. */
const followed = 48
/** A view's pixels each way, and the height of a name among them. */
const [side, nameHeight] = [1200, 28]
/** The least height of a name on the screen, in CSS pixels. */
const readable = 12

/** @type {Record<string, string>} */
const causes = {
  left: 'left the round',
  indirect_magic: 'was killed by magic',
  fall: 'fell', out_of_world: 'fell into the void', lava: 'burned in lava', in_fire: 'burned', on_fire: 'burned', drown: 'drowned', outside_border: 'left the border', mob_attack: 'was killed by a mob'
}

/**
 * A player has their team's colour, or else one of their own.
 * @param {Track} track
 * @param {string} name
 */
function colour (track, name) {
  const index = track.players.findIndex(p => p.name === name)
  return track.teams?.find(t => t.name === track.players[index]?.team)?.color ?? `hsl(${(45 + 137.5 * index) % 360} 90% 62%)`
}

/**
 * @param {Replay | Failure} replay Or why there is none.
 * @param {URLSearchParams} query May give the second to start at, as "t", and a player to "follow".
 */
export function replayCard (replay, query) {
  if (replay instanceof Error) {
    return card('Replay', replay.status === 404 ? empty('No replay', `${capitalise(replay.message)}.`) : empty('The replay did not load', 'Trying again…'))
  }
  const notice = replay.notice && `${capitalise(replay.notice)}.`
  if (replay.state === 'pending') return card('Replay', empty('Being drawn', 'It appears here in a moment.'))
  if (!replay.track) return card('Replay', empty('No replay', notice?.replace(/: the api's log.*/, '.')))
  if (replay.track.players.length === 0) return card('Replay', empty('No replay', 'The round ended before play began.'))
  const body = el('div.replay', notice && el('p.notice', notice), ...playback(replay.round, replay.track, query))
  return card('Replay', body, notice ? badge('Other rules', 'warn') : el('code.muted', `/replay ${replay.round}`))
}

/**
 * @param {string} label
 * @param {[string | number, string][]} options Each value, and its words.
 */
const select = (label, options) => /** @type {HTMLSelectElement} */ (
  set(el('select', options.map(([value, words]) => set(el('option', words), { value }))), { 'aria-label': label }))

/**
 * @param {number} round
 * @param {Track} track
 * @param {URLSearchParams} query
 */
function playback (round, track, query) {
  const last = track.frames - 1
  let [frame, playing, then] = [Math.min(Math.max(Number(query.get('t')) * 1000 / track.interval || 0, 0), last), false, 0]

  const toggle = el('button', 'Play')
  const clock = el('span.clock')
  const scrubber = /** @type {HTMLInputElement} */ (set(el('input'), { type: 'range', min: 0, max: last, value: 0, 'aria-label': 'Position' }))
  const speed = select('Speed', speeds.map(s => [s, `${s}×`]))
  speed.value = '1'
  const views = track.maps.map((_, index) => view(track, index, draw)).filter(v => v !== null)
  const world = select('World', views.map(v => [v.index, spell(track.maps[v.index].name)]))
  world.classList.add('world')
  let chosen = false // Until a world is, the one with the most players is shown.
  const follow = select('Follow', [['', 'Follow nobody'], ...track.players.map(p => /** @type {[string, string]} */ ([p.name, `Follow ${p.name}`]))])
  follow.value = track.players.find(p => p.name.toLowerCase() === query.get('follow')?.toLowerCase())?.name ?? ''
  const moment = link('', 'Link to this moment')
  const screen = el('div.views', views.map(v => v.canvas))
  const events = eventsOf(track)
  const feed = events.map(event => {
    const line = el('button', el('span.muted', duration(event.frame * track.interval)), el('span', ...event.words))
    line.addEventListener('click', () => {
      chosen = true
      if (views.some(v => v.index === event.map)) world.value = String(event.map)
      seek(Math.max(0, event.frame - 3000 / track.interval))
      screen.scrollIntoView({ block: 'nearest' })
    })
    return line
  })
  const teams = (track.teams ?? []).map(team => legend(track, team))

  function draw () {
    scrubber.value = String(Math.floor(frame))
    clock.textContent = scrubber.ariaValueText = `${duration(frame * track.interval)} / ${duration(last * track.interval)}`
    toggle.textContent = playing ? 'Pause' : 'Play'
    feed.forEach((line, i) => line.classList.toggle('later', events[i].frame > frame))
    moment.href = address(['rounds', round], { t: String(Math.floor(frame * track.interval / 1000)), follow: follow.value })
    const centre = lastPose(track, follow.value, frame)
    const crowd = (/** @type {number} */ index) => track.players.filter(p => p.path[Math.floor(frame)]?.[0] === index).length
    if (centre) world.value = String(centre[0])
    else if (!chosen) world.value = String(views.reduce((most, v) => crowd(v.index) > crowd(most) ? v.index : most, Number(world.value)))
    for (const v of views) {
      v.canvas.classList.toggle('other', String(v.index) !== world.value)
      v.paint(frame, centre, follow.value)
    }
    for (const team of teams) team.paint(frame)
  }

  /** @param {number} to */
  function seek (to) {
    frame = to
    draw()
  }

  let request = 0
  /** @param {number} now */
  function advance (now) {
    const passed = Math.min(Math.max(now - then, 0), 500) // A tab that was out of sight goes on where it was.
    frame = Math.min(last, frame + passed * Number(speed.value) / track.interval)
    then = now
    playing = frame < last && toggle.isConnected
    draw()
    if (playing) request = requestAnimationFrame(advance)
  }

  toggle.addEventListener('click', () => {
    cancelAnimationFrame(request)
    playing = !playing
    then = performance.now()
    if (playing) request = requestAnimationFrame(advance)
    seek(playing && frame === last ? 0 : frame)
  })
  scrubber.addEventListener('input', () => seek(Number(scrubber.value)))
  follow.addEventListener('change', draw)
  world.addEventListener('change', () => {
    chosen = true
    follow.value = ''
    draw()
  })
  new ResizeObserver(draw).observe(screen)
  if (query.has('t')) requestAnimationFrame(() => screen.scrollIntoView({ block: 'nearest' }))
  draw()

  return [
    el('div.screen', screen, scrubber, el('div.controls', toggle, clock, speed, views.length > 1 && world, follow, moment),
      teams.length > 0 && set(el('ul.teams', teams.map(t => t.item)), { 'aria-label': 'Teams' })),
    set(el('ol.feed', feed.map(line => el('li', line)), feed.length === 0 && el('li.muted', 'Nobody died.')), { 'aria-label': 'Kill feed' })
  ]
}

/**
 * @param {string} name
 * @param {string} style
 */
function underlined (name, style) {
  const who = el('strong', name)
  who.style.setProperty('--player', style)
  return who
}

/**
 * The lines of the feed, in order: deaths, and the loss of beds.
 * @param {Track} track
 */
function eventsOf (track) {
  const named = (/** @type {string} */ name) => underlined(name, colour(track, name))
  const beds = (track.teams ?? []).flatMap(({ title, color, bed }) => {
    if (!bed?.gone) return []
    const team = underlined(title, color)
    return { frame: bed.gone, map: bed.place[0], words: bed.brokenBy ? [named(bed.brokenBy), ' broke the bed of ', team] : [team, ' lost its bed'] }
  })
  const deaths = track.deaths.map(({ frame, victim, killer, cause, place }) => ({
    frame, map: place[0], words: killer && cause !== 'left' ? [named(killer), ' killed ', named(victim)] : [named(victim), ` ${causes[cause] ?? 'died'}`]
  }))
  return [...beds, ...deaths].sort((a, b) => a.frame - b.frame)
}

/**
 * A team's entry under the map, which says whether its bed stands and fades once it has nobody left.
 * @param {Track} track
 * @param {NonNullable<Track['teams']>[number]} team
 */
function legend (track, { name, title, color, bed }) {
  const members = track.players.filter(p => p.team === name)
  const lastSeen = Math.max(...members.map(p => p.path.map(pose => pose.length > 0).lastIndexOf(true)))
  const state = el('span.muted')
  const item = el('li', underlined(title, color), ` ${members.map(p => p.name).join(', ')} `, state)
  /** @param {number} frame */
  const paint = frame => {
    const out = Math.floor(frame) > lastSeen
    item.classList.toggle('out', out)
    state.textContent = out ? 'out' : !bed ? '' : bed.gone && frame >= bed.gone ? 'no bed' : 'has its bed'
  }
  return { item, paint }
}

/**
 * @param {number[]} a
 * @param {number[]} [b]
 */
const walks = (a, b) => b !== undefined && b[0] === a[0] && Math.hypot(a[1] - b[1], a[2] - b[2]) < longestStride

/**
 * A pose of a path, at a time that may be between two frames.
 * @param {number[][]} path
 * @param {number} frame
 */
function poseAt (path, frame) {
  const [pose, next] = [path[Math.floor(frame)], path[Math.floor(frame) + 1]]
  return walks(pose, next) ? pose.map((v, k) => k === 1 || k === 2 ? v + (next[k] - v) * (frame % 1) : v) : pose
}

/**
 * Where a player is, or was last seen.
 * @param {Track} track
 * @param {string} name
 * @param {number} frame
 */
function lastPose (track, name, frame) {
  const path = track.players.find(p => p.name === name)?.path ?? []
  let seen = Math.floor(frame)
  while (seen >= 0 && !path[seen]?.length) seen--
  return seen < 0 ? undefined : poseAt(path, seen === Math.floor(frame) ? frame : seen)
}

/**
 * The square that holds everywhere that anyone went on a map, in blocks, or null if nobody did.
 * @param {Track} track
 * @param {number} index
 */
function extent (track, index) {
  let [west, east, north, south] = [Infinity, -Infinity, Infinity, -Infinity]
  for (const [map, x, z] of track.players.flatMap(p => p.path)) {
    if (map !== index) continue
    west = Math.min(west, x / 10)
    east = Math.max(east, x / 10)
    north = Math.min(north, z / 10)
    south = Math.max(south, z / 10)
  }
  const size = Math.max(east - west, south - north) + 2 * margin
  return west > east ? null : { x: (west + east - size) / 2, z: (north + south - size) / 2, size }
}

/**
 * A canvas for one of the track's maps, or null if nobody went there.
 * @param {Track} track
 * @param {number} index
 * @param {() => void} loaded
 */
function view (track, index, loaded) {
  const area = extent(track, index)
  if (!area) return null
  const ground = track.maps[index]
  const canvas = /** @type {HTMLCanvasElement} */ (set(el('canvas'), { width: side, height: side, role: 'img', 'aria-label': `${ground.name} from above` }))
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'))
  const terrain = changingGround(ground, area, loaded)

  /**
   * @param {number} frame
   * @param {number[]} [centre] The pose of a player to follow.
   * @param {string} [first] Their name, which has the first choice of a place.
   */
  const paint = (frame, centre, first) => {
    const whole = Math.floor(frame)
    const size = centre?.[0] === index ? Math.min(followed, area.size) : area.size
    /** @type {(tenths: number, edge: number) => number} */
    const from = (tenths, edge) => Math.min(Math.max(tenths / 10 - size / 2, edge), edge + area.size - size)
    const [west, north] = [from(centre?.[1] ?? 0, area.x), from(centre?.[2] ?? 0, area.z)]
    // On a small screen everything is drawn larger, onto a map that is that much smaller, so that marks and names can be read.
    const zoom = Math.max(1, readable * side / nameHeight / (canvas.clientWidth || side))
    const scale = side / size / zoom
    /** @type {(pose: number[]) => [number, number]} */
    const point = ([, x, z]) => [(x / 10 - west) * scale, (z / 10 - north) * scale]
    pen.setTransform(zoom, 0, 0, zoom, 0, 0)
    pen.clearRect(0, 0, side, side)
    pen.imageSmoothingEnabled = false
    pen.lineCap = pen.lineJoin = 'round'
    pen.drawImage(terrain.at(whole), ...point([index, terrain.x * 10, terrain.z * 10]), terrain.size * scale, terrain.size * scale)
    for (const { bed, color } of track.teams ?? []) {
      if (bed?.place[0] === index) drawBed(pen, point(bed.place), color, !bed.gone || whole < bed.gone)
    }
    for (const death of track.deaths.filter(d => d.frame <= frame && d.place[0] === index)) {
      cross(pen, point(death.place), colour(track, death.victim))
    }
    /** @type {{name: string, at: [number, number]}[]} */
    const shown = []
    track.players.forEach(({ name, path }) => {
      const pose = poseAt(path, frame)
      if (pose[0] !== index) return
      const at = point(pose)
      pen.beginPath()
      pen.moveTo(...at)
      for (let f = whole; f > whole - trailFrames && walks(path[Math.min(f + 1, whole)], path[f]); f--) pen.lineTo(...point(path[f]))
      stroke(pen, colour(track, name), 5)
      if (at.some(v => v < 0 || v > side / zoom)) return
      figure(pen, at, pose, colour(track, name))
      shown.splice(name === first ? 0 : shown.length, 0, { name, at })
    })
    writeNames(pen, shown, side / zoom)
  }
  return { index, canvas, paint }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} style
 * @param {number} width
 */
function stroke (pen, style, width) {
  pen.strokeStyle = style
  pen.lineWidth = width
  pen.stroke()
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {[number, number]} at
 * @param {string} style
 */
function cross (pen, [x, y], style) {
  pen.beginPath()
  for (const lean of [-11, 11]) {
    pen.moveTo(x - lean, y - 11)
    pen.lineTo(x + lean, y + 11)
  }
  stroke(pen, '#000', 12)
  stroke(pen, style, 6)
}

/**
 * A bed from above, or the outline of where it stood.
 * @param {CanvasRenderingContext2D} pen
 * @param {[number, number]} at
 * @param {string} style
 * @param {boolean} stands
 */
function drawBed (pen, [x, y], style, stands) {
  pen.beginPath()
  pen.roundRect(x - 20, y - 12, 40, 24, 4)
  stroke(pen, '#000', 7)
  if (!stands) return stroke(pen, style, 2)
  pen.fillStyle = style
  pen.fill()
  pen.fillStyle = '#fff'
  pen.fillRect(x - 17, y - 9, 10, 18)
  pen.fillStyle = '#000'
  pen.fillRect(x - 6, y - 12, 2, 24)
}

/**
 * A drop that points where the player looks, in a ring of their health.
 * @param {CanvasRenderingContext2D} pen
 * @param {[number, number]} at
 * @param {number[]} pose
 * @param {string} style
 */
function figure (pen, [x, y], [, , , yaw, health], style) {
  const facing = (yaw + 90) * Math.PI / 180 // A yaw of 0 looks south.
  pen.beginPath()
  pen.arc(x, y, 22, -Math.PI / 2, (health / 50 - 0.5) * Math.PI)
  stroke(pen, '#fff', 4)
  pen.beginPath()
  pen.arc(x, y, 13, facing + 1, facing - 1)
  pen.lineTo(x + 26 * Math.cos(facing), y + 26 * Math.sin(facing))
  pen.closePath()
  stroke(pen, '#000', 6)
  pen.fillStyle = style
  pen.fill()
}

/**
 * Writes each name over its player, or under them if another is in the way. In a crowd, one that has no room is left out.
 * @param {CanvasRenderingContext2D} pen
 * @param {{name: string, at: [number, number]}[]} players
 * @param {number} width Of the view, which the names stay within.
 */
function writeNames (pen, players, width) {
  pen.font = `600 ${nameHeight}px system-ui, sans-serif`
  pen.textAlign = 'center'
  pen.strokeStyle = '#000'
  pen.lineWidth = 6
  pen.fillStyle = '#fff'
  /** @type {{middle: number, half: number, base: number}[]} */
  const written = []
  for (const { name, at: [x, y] } of players) {
    const half = pen.measureText(name).width / 2 + 4
    const middle = Math.min(Math.max(x, half), width - half)
    const [over, under, line] = [y - 34, y + 24 + nameHeight, nameHeight + 2]
    const base = [over, under, over - line, under + line].find(base => base >= nameHeight && base <= width &&
      written.every(other => Math.abs(other.base - base) >= nameHeight || Math.abs(other.middle - middle) >= other.half + half))
    if (base === undefined) continue
    written.push({ middle, half, base })
    pen.strokeText(name, middle, base)
    pen.fillText(name, middle, base)
  }
}
