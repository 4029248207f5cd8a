# Brazilian Portuguese, model-translated.
messages:
  slender:
    help: "&7Um de vocês será o &4Slender&7. Os outros precisam achar as páginas, uma a uma, antes de o tempo acabar.\n&7As páginas ficam nos pontos de referência. Seu lampião afasta a escuridão, mas por pouco tempo.\n&7Se ouvir um coração batendo, corra."
    you-are-slender: "&4&lVOCÊ É O SLENDER"
    slender-advice: "&7Não deixe ninguém sair da floresta"
    you-survive: "&6&lSOBREVIVA"
    survivor-advice: "&7Encontre {pages} {pages|página|páginas}"
    page-name: "&fPágina"
    lantern-name: "&eLampião &7(clique direito)"
    page-found: "&6{player} achou uma página &7({found}/{pages})"
    radar: "&4Seu radar mostra os sobreviventes."
    progress: "&fPáginas: &6{found}/{pages}  &fTempo: &c{time}"
    sidebar: "&fPáginas: &6{found}/{pages}"
    hint: "&7Algo farfalha a {distance} blocos"
    held: "&7Você caça em &c{seconds}s"
    head-start: "&7O Slender acorda em &c{seconds}s&7. Espalhem-se e achem a primeira página."
    released: "&4O Slender acordou."
    faster: "&4O Slender está mais rápido."
    next-page: "&7A próxima página aparece em {seconds}s"
    slender-team: "Slender"
    survivor-team: "Sobreviventes"
games:
  slender:
    win:
      survivors:
        title: "&6&lSOBREVIVENTES VENCERAM!"
        subtitle: "&6A noite acabou"
      slender:
        title: "&4&lSLENDERMAN VENCEU!"
        subtitle: "&4A floresta fica com o que é dela"
words:
  Slender: "Slender"
  slender: "Slender"
  survivor: "sobrevivente"
  survivors: "sobreviventes"
  the time ran out: "o tempo acabou"
  all pages found: "todas as páginas foram achadas"
  Slender left: "o Slender saiu"
  no survivor was left: "não sobrou nenhum sobrevivente"
