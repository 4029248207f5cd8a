/** @import { Games } from '../api.js' */
/** @import { Preview, StoredMap } from './admin.js' */
/** @import { Question } from './dialog.js' */
/** @import { Staff, StaffView } from './main.js' */

import { all, Failure } from '../api.js'
import { el, set } from '../dom.js'
import { capitalise, since } from '../format.js'
import { badge, card, details, empty, heading } from '../parts.js'
import { read, route, send } from './admin.js'
import { asking, field, menu, typed } from './dialog.js'

const maxFileBytes = 64 << 20

/** @type {StaffView} */
export async function maps ({ games }, staff) {
  /** @type {StoredMap[]} */
  const stored = staff.may('editor.read') ? await all('maps', read) : []
  return {
    title: 'Maps',
    watch: [stored],
    draw: () => [
      heading('Maps', staff.may('editor.write') && el('span.actions', asking('Upload a map', '', () => chooseFile(games, stored)))),
      staff.may('editor.read') && (stored.length > 0
        ? el('div.gallery', stored.map(m => mapCard(games, staff, m)))
        : card('Stored maps', empty('None yet', 'A map that is uploaded here reaches every server. Built-in arenas, and those in the maps folder, are not listed.')))
    ]
  }
}

/**
 * The policy allows no image from a data: address, so a picture is drawn on a canvas.
 * @param {string} name
 * @param {Promise<string>} png In base64.
 */
function picture (name, png) {
  const frame = el('div.picture', el('span.muted', 'Drawing…'))
  png.then(async text => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(text), c => c.charCodeAt(0))]))
    const canvas = set(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height, role: 'img', 'aria-label': `A picture of ${name}` })
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0)
    frame.replaceChildren(canvas)
  }).catch(() => frame.replaceChildren(el('span.muted', 'No picture')))
  return frame
}

/** @type {Map<string, Promise<string>>} By revision, which stands for a map's contents. */
const pictures = new Map()
/** Pictures are asked for in turn, since the api draws one at a time and a browser has few connections. */
let drawing = Promise.resolve('')

/** @param {StoredMap} m */
function storedPicture (m) {
  let png = pictures.get(m.revision)
  if (!png) {
    png = drawing.then(() => send('GET', route`maps/${m.game}/${m.name}/picture`)).then(answer => answer.picture)
    pictures.set(m.revision, png)
    drawing = png.catch(() => { pictures.delete(m.revision); return '' })
  }
  return picture(m.name, png)
}

/**
 * @param {string[]} lacks
 * @param {string} game
 * @param {string} name
 */
const lacking = (lacks, game, name) => lacks.length > 0 && el('div.lacks',
  el('strong', 'It is not played until it has:'), el('ul', lacks.map(lack => el('li', lack))),
  el('p.muted.small', 'Set markers in the game with ', el('code', `/map edit ${game} ${name}`)))

/**
 * @param {Games} games
 * @param {Staff} staff
 * @param {StoredMap} m
 */
const mapCard = (games, staff, m) => card(`${games.title(m.game)}: ${m.name}`, [
  storedPicture(m),
  el('div.body', lacking(m.lacks, m.game, m.name),
    el('div.row.wrap', el('span.muted.small', `By ${m.by}, `, since(m.at)), staff.may('editor.write') && el('span.end', removeButton(m))))
], m.lacks.length > 0 ? badge('Unfinished', 'warn') : badge('Ready', 'good'))

/** @param {StoredMap} m */
const removeButton = m => asking('Remove', `${m.game}/${m.name}`, () => ({
  title: `Remove ${m.name}?`,
  body: [el('p', 'No new match is played on it. Only a backup or another upload brings it back.')],
  verb: 'Remove',
  grave: true,
  act: () => send('DELETE', route`maps/${m.game}/${m.name}`).then(() => `Removed ${m.name}.`)
}))

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const inBase64 = file => new Promise((resolve, reject) => {
  if (file.size > maxFileBytes) return reject(new Error(`${file.name} is larger than ${maxFileBytes >> 20} MiB: import it with roundhouse ctl map import`))
  const reader = new FileReader()
  reader.addEventListener('load', () => resolve(String(reader.result).split(',')[1] ?? ''))
  reader.addEventListener('error', () => reject(new Error(`${file.name} cannot be read: if it is a world's folder, zip it`)))
  reader.readAsDataURL(file)
})

/** @param {string} words */
const mapName = words => words.toLowerCase().replace(/[^a-z0-9_]+/g, '-').slice(0, 32).replace(/^[-_]+|[-_]+$/g, '')

/**
 * @param {Games} games
 * @param {StoredMap[]} stored
 * @returns {Question}
 */
const chooseFile = (games, stored) => ({
  title: 'Upload a map',
  body: [
    field('File', { name: 'file', type: 'file', required: '' }, 'A schematic, litematic, structure, zipped world or .rhmap file.'),
    menu('Game', 'game', [['', 'Choose one'], ...games.list.map(g => /** @type {[string, string]} */ ([g.game, g.title])), ['lobby', 'Lobby']]),
    field('Name', { name: 'name', maxlength: 32, autocapitalize: 'off' }, "Without one, the file's."),
    el('details', el('summary', 'More choices'),
      field('Markers or arena', { name: 'yaml', type: 'file' }, 'The .yml of a .rhmap file, or an arena of BedWars1058.'),
      field('Part to keep', { name: 'crop', placeholder: 'X1, Z1, X2, Z2', pattern: '\\s*-?\\d{1,8}([, ]+-?\\d{1,8}){3}\\s*' }, "Two corners, in the file's own coordinates."),
      field('World', { name: 'world', type: 'number', min: 1, value: 1, required: '' }, 'For a game whose maps have several.'))
  ],
  verb: 'Preview',
  act: async form => {
    const [file, yaml] = /** @type {File[]} */ ([form.get('file'), form.get('yaml')])
    const { game, name: given, crop, world } = typed(form)
    const name = mapName(given || file.name.replace(/(\.\d)?\.[^.]*$/, ''))
    if (!name) throw new Error('give the map a name, with some of the letters a to z or digits')
    /** @type {Preview} */
    const preview = await send('POST', route`map-previews/${game}`, {
      file: await inBase64(file), fileName: file.name, yaml: await inBase64(yaml), world: Number(world), crop: crop.match(/-?\d+/g)?.map(Number) ?? []
    })
    return confirmUpload(game, name, Number(world), preview, preview.worlds === 1 && stored.some(m => m.game === game && m.name === name))
  }
})

/**
 * @param {string} game
 * @param {string} name
 * @param {number} world From 1.
 * @param {Preview} preview
 * @param {boolean} force It takes the place of a stored map.
 * @returns {Question}
 */
const confirmUpload = (game, name, world, preview, force) => ({
  title: `${force ? 'Replace' : 'Store'} ${game}/${name}?`,
  body: [
    picture(name, Promise.resolve(preview.picture)),
    details([
      ['Size', preview.size.join(' × ')],
      ...preview.markers.map(m => /** @type {[string, string]} */ ([m.name, `${m.count}${m.guessed ? ' (guessed)' : ''}`]))
    ]),
    lacking(preview.lacks, game, name) || el('p', preview.worlds > 1 ? `This is world ${world} of the ${preview.worlds} that the game needs.` : 'It has all the markers that the game needs.'),
    ...preview.notes.map(note => el('p.muted.small.words', capitalise(note))),
    force && el('p.refusal', 'The stored map of this name is lost, with its markers.')
  ],
  verb: force ? 'Replace' : 'Store',
  grave: force,
  act: async () => {
    try {
      const { lacks } = await send('PUT', route`maps/${game}/${name}`, { worlds: [...Array(world - 1).fill({}), preview.world], force })
      return lacks.length > 0 ? `Stored ${name}, which is unfinished.` : `Stored ${name}. It can be played.`
    } catch (error) {
      if (error instanceof Failure && error.status === 409 && !force) return confirmUpload(game, name, world, preview, true)
      throw error
    }
  }
})
