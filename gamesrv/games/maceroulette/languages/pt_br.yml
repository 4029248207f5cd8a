# Brazilian Portuguese, model-translated.
messages:
  mace-roulette:
    help: "&7Quem estiver &ccom a maça&7 precisa acertar alguém antes de o tempo acabar.\n&7Cada golpe rola um dado: &a1-4&7 passa a maça, &65&7 esmaga o alvo e &c6&7 sai pela culatra.\n&7Fuja com projéteis de vento, fique na roleta e seja o último de pé."
    mace-name: "&4Maça Amaldiçoada"
    clock: "&c{player} &festá com a maça: &e{seconds}s"
    cursed: "&c{player} &7está com a Maça Amaldiçoada!"
    you-are-it: "&c&lTÁ COM VOCÊ"
    advice: "&7Acerte alguém com a maça"
    not-ready: "&7A maça está carregando"
    passed: "&7{attacker} tirou &a{roll}&7 e passou a maça para &c{target}"
    smashed: "&7{attacker} tirou &6{roll}&7: &6POW! &c{target} voa para fora da roleta"
    backfired: "&7{attacker} tirou &c{roll}&7: &co golpe saiu pela culatra!"
    too-slow: "&c{player} demorou demais: a maça se voltou contra quem a segurava!"
    sidebar: "&fMaça: &c{player}"
words:
  Mace Roulette: "Roleta da Maça"
