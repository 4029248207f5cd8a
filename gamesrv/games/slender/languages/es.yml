# Spanish, model-translated.
messages:
  slender:
    help: "&7Uno de ustedes será &4Slender&7. Los demás deben encontrar las páginas, una a una, antes de que se acabe el tiempo.\n&7Las páginas están en los lugares destacados. Tu farol disipa la oscuridad, pero no por mucho tiempo.\n&7Si oyes latidos, corre."
    you-are-slender: "&4&lERES SLENDER"
    slender-advice: "&7Que nadie salga del bosque"
    you-survive: "&6&lSOBREVIVE"
    survivor-advice: "&7Encuentra {pages} {pages|página|páginas}"
    page-name: "&fPágina"
    lantern-name: "&eFarol &7(clic derecho)"
    page-found: "&6{player} encontró una página &7({found}/{pages})"
    radar: "&4Tu radar muestra a los supervivientes."
    progress: "&fPáginas: &6{found}/{pages}  &fTiempo: &c{time}"
    sidebar: "&fPáginas: &6{found}/{pages}"
    hint: "&7Algo cruje a {distance} bloques"
    held: "&7Sales de caza en &c{seconds}s"
    head-start: "&7Slender despierta en &c{seconds}s&7. Dispérsense y busquen la primera página."
    released: "&4Slender ha despertado."
    faster: "&4Slender es cada vez más rápido."
    next-page: "&7La próxima página aparece en {seconds}s"
    slender-team: "Slender"
    survivor-team: "Supervivientes"
games:
  slender:
    win:
      survivors:
        title: "&6&l¡GANAN LOS SUPERVIVIENTES!"
        subtitle: "&6La noche ha terminado"
      slender:
        title: "&4&l¡GANA SLENDERMAN!"
        subtitle: "&4El bosque se queda con lo suyo"
words:
  Slender: "Slender"
  slender: "Slender"
  survivor: "superviviente"
  survivors: "supervivientes"
  the time ran out: "se acabó el tiempo"
  all pages found: "se encontraron todas las páginas"
  Slender left: "Slender abandonó"
  no survivor was left: "no quedó ningún superviviente"
