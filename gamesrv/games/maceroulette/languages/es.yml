# Spanish, model-translated.
messages:
  mace-roulette:
    help: "&7Quien &ctenga la maza&7 debe golpear a alguien antes de que se acabe el tiempo.\n&7Cada golpe tira un dado: con &a1-4&7 pasa la maza, con &65&7 aplasta al objetivo y con &c6&7 se vuelve en contra.\n&7Escapa con cargas de viento, no te caigas de la ruleta y sé el último en pie."
    mace-name: "&4Maza maldita"
    clock: "&c{player} &ftiene la maza: &e{seconds}s"
    cursed: "&7¡&c{player} &7tiene la Maza maldita!"
    you-are-it: "&c&lTE TOCA"
    advice: "&7Golpea a alguien con la maza"
    not-ready: "&7La maza se está cargando"
    passed: "&7{attacker} sacó un &a{roll}&7 y le pasó la maza a &c{target}"
    smashed: "&7{attacker} sacó un &6{roll}&7: &6¡ZAS! &c{target} sale volando de la ruleta"
    backfired: "&7{attacker} sacó un &c{roll}&7: &c¡la maza se vuelve en su contra!"
    too-slow: "&c{player} tardó demasiado: ¡la maza se vuelve en su contra!"
    sidebar: "&fMaza: &c{player}"
words:
  Mace Roulette: "Ruleta de la Maza"
