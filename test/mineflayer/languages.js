// Players of four locales meet on a network with two lobbies, and play one match of Bed Wars.
// Its arguments are two versions and the config's file. It reports all the chat that each has read.

const assert = require('node:assert/strict')
const fs = require('node:fs')
const { ask, click, insist, moves, noteClicks } = require('./commands')
const { run } = require('./player')

// strings lists the text in a packet's components, whatever their shape.
function strings (value) {
  if (typeof value === 'string') return [value]
  if (value === null || typeof value !== 'object') return []
  return Object.entries(value).filter(([key]) => !['type', 'color'].includes(key)).flatMap(([, inner]) => strings(inner))
}

// watch keeps the text of everything but chat that reaches a player's screen, by the kind of packet.
function watch (p, locale) {
  p.shown = {}
  p.read = []
  p.bot.on('messagestr', (line, position) => position !== 'game_info' && p.read.push(line))
  for (const kind of ['scoreboard_score', 'playerlist_header', 'entity_metadata', 'window_items', 'open_window', 'set_title_text', 'boss_bar']) {
    p.bot._client.on(kind, (packet) => (p.shown[kind] ??= []).push(strings(packet).join('')))
  }
  // Each layer of mineflayer reports a locale of its own choosing.
  const write = p.bot._client.write.bind(p.bot._client)
  p.locale = locale
  p.bot._client.write = (name, params) => write(name, name === 'settings' ? { ...params, locale: p.locale } : params)
  noteClicks(p)
}

const shows = (p, kind, pattern) => p.until(`${pattern} in ${kind}`, () => p.shown[kind]?.some((text) => pattern.test(text)))

async function lobbyShows (p, [sidebar, footer, sign, compass]) {
  await shows(p, 'scoreboard_score', sidebar)
  await shows(p, 'playerlist_header', footer)
  await shows(p, 'entity_metadata', sign)
  await shows(p, 'window_items', compass)
}

const spanish = [/Rango: Novato/, /en línea/, /Ruleta de la Maza.*jugando/s, /Juegos \(clic derecho\)/]
const german = [/Rang: Neuling/, /trittst du einem Spiel bei/, /Streitkolben-Roulette.*0 spielen/s, /Spiele \(Rechtsklick\)/]

async function chooseALanguage (dee) {
  await ask(dee, '/language klingon', /^There is no language called klingon here. Try: en, de, es, pt_br, auto$/)
  await ask(dee, '/language', /^Your language is English/)
  dee.shown = {}
  await click(dee, '/language es', /^Ahora tu idioma es Español/)
  await lobbyShows(dee, spanish)
  await ask(dee, '/help', /^\/msg <jugador> <mensaje...> Escribe a un jugador$/)
  await ask(dee, '/language auto', /^Your language now follows your game's: English/)

  dee.shown = {}
  dee.locale = 'de_at'
  dee.bot.setSettings({})
  await lobbyShows(dee, german)
  await ask(dee, '/sprache english', /^Your language is now English/)
}

async function talkAcrossLobbies (ana, bia) {
  await ask(ana, 'Gold', /^\(Novato\) ana \[Nv. 1\] = Gold$/)
  await bia.hear(/^\(Novato\) ana \[Nv. 1\] = Gold$/)
  await ask(ana, '/msg bia Novice', /^Para bia: Novice$/)
  await ask(bia, '/party invite ana', /^Você convidou ana/)
  await ana.hear(/^bia te invita a una party/)
}

async function openShop (p, [title, page, about, price]) {
  const keeper = await p.until('a shopkeeper', () => p.bot.nearestEntity((e) => e.name === 'villager' && e.position.distanceTo(p.bot.entity.position) < 12))
  const keepers = Object.values(p.bot.entities).filter((e) => e.name === 'villager' && e.position.distanceTo(keeper.position) < 16)
  for (const next of keepers) {
    await p.until('the way to a shopkeeper', () => {
      p.head(next.position, 2.5)
      return p.bot.entity.position.xzDistanceTo(next.position) <= 2.5
    })
    const opened = p.shown.open_window?.length ?? 0
    const clicking = setInterval(() => p.bot.activateEntity(next).catch(() => {}), 600)
    await p.until('a window', () => p.shown.open_window?.length > opened).finally(() => clearInterval(clicking))
    if (title.test(p.shown.open_window.at(-1))) break
    p.bot.closeWindow(p.bot.currentWindow)
  }
  for (const pattern of [page, about, price]) await shows(p, 'window_items', pattern)
}

async function playOneMatch (ana, bia, cem, dee) {
  await moves([ana, bia, cem, dee], 1, async () => {
    await ask(ana, '/play bed-wars solo', /^Estás en la cola de Bed Wars: Solo/)
    await ask(bia, '/play bw', /^Você está na fila/)
    await ask(cem, '/play bw', /^Du bist in der Warteschlange/)
    await ask(dee, '/play bw', /^You are in the queue/)
  })
  await ana.hear(/^Eres el equipo (Rojo|Azul|Lima|Amarillo)\.$/)
  await bia.hear(/^A rodada começou!$/)
  await cem.hear(/^Du bist Team (Rot|Blau|Hellgrün|Gelb)\.$/)
  await dee.hear(/^The round has begun!$/) // Her choice came with her, over her client's German.
  await shows(ana, 'set_title_text', /¡YA!/)
  await shows(bia, 'scoreboard_score', /Vermelho/)
  await shows(cem, 'entity_metadata', /Item-Shop/)
  await openShop(cem, [/Item-Shop/, /Werkzeuge/, /Bleibt beim Tod erhalten/, /Preis: 4x Eisen/])

  dee.shown = {}
  await ask(dee, '/language pt', /^Agora seu idioma é Português/)
  await shows(dee, 'scoreboard_score', /Rodada 1/)
  await shows(dee, 'entity_metadata', /Loja de Itens/)

  await moves([cem, dee], 1, () => [cem, dee].forEach((p) => p.bot.chat('/leave')))
  await dee.hear(/^Boas-vindas, dee!/)
  await moves([bia], 1, () => bia.bot.chat('/leave'))
  await ana.hear(/^¡ana gana la ronda!$/)
  await insist(cem, '/round 1', /^Ende nach .*Sek\.: /)
  assert.ok(cem.heard(/^Runde 1 Bed Wars: Solo, .* her: gewonnen von ana$/))
}

run(async ({ join, args: [older, newer, configFile] }) => {
  // Gate passes on only the settings that it has when the lobby answers, and mineflayer may be slower than that.
  // It sends them again in play, so what counts is read from then on.
  async function as (name, version, locale, sidebar) {
    const p = await join(name, version, { movesOn: true, prepare: (p) => watch(p, locale) })
    await shows(p, 'scoreboard_score', sidebar)
    p.read = []
    return p
  }
  const ana = await as('ana', older, 'es_mx', /Victorias/)
  await lobbyShows(ana, spanish)
  const bia = await as('bia', newer, 'pt_br', /Vitórias/)
  await bia.until('the other lobby', () => bia.bot.players.bia && !bia.bot.players.ana && bia.bot.entity.onGround)
  // Nobody else is sent on, since what a player types meanwhile is lost.
  fs.writeFileSync(configFile, fs.readFileSync(configFile, 'utf8').replace('spread-margin: 1', 'spread-margin: 0'))
  await ask(ana, '/reload', /^Configuración recargada/)
  await talkAcrossLobbies(ana, bia)

  const cem = await as('cem', newer, 'de_de', /Siege/)
  const dee = await as('dee', older, 'ja_jp', /Wins/)
  await chooseALanguage(dee)
  await playOneMatch(ana, bia, cem, dee)
  return Object.fromEntries([ana, bia, cem, dee].map((p) => [p.name, p.read]))
})
