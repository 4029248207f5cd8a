# German, model-translated.
messages:
  slender:
    help: "&7Einer von euch wird &4Slender&7. Die anderen müssen die Seiten finden, eine nach der anderen, bevor die Zeit abläuft.\n&7Die Seiten liegen an markanten Orten. Deine Laterne vertreibt die Dunkelheit, aber nur kurz.\n&7Hörst du einen Herzschlag, lauf."
    you-are-slender: "&4&lDU BIST SLENDER"
    slender-advice: "&7Lass niemanden aus dem Wald"
    you-survive: "&6&lÜBERLEBE"
    survivor-advice: "&7Finde {pages} {pages|Seite|Seiten}"
    page-name: "&fSeite"
    lantern-name: "&eLaterne &7(Rechtsklick)"
    page-found: "&6{player} hat eine Seite gefunden &7({found}/{pages})"
    radar: "&4Dein Radar zeigt die Überlebenden."
    progress: "&fSeiten: &6{found}/{pages}  &fZeit: &c{time}"
    sidebar: "&fSeiten: &6{found}/{pages}"
    hint: "&7Etwas raschelt, {distance} Blöcke entfernt"
    held: "&7Deine Jagd beginnt in &c{seconds}s"
    head-start: "&7Slender erwacht in &c{seconds}s&7. Verteilt euch und findet die erste Seite."
    released: "&4Slender ist erwacht."
    faster: "&4Slender wird schneller."
    next-page: "&7Die nächste Seite erscheint in {seconds}s"
    slender-team: "Slender"
    survivor-team: "Überlebende"
games:
  slender:
    win:
      survivors:
        title: "&6&lÜBERLEBENDE SIEGEN!"
        subtitle: "&6Die Nacht ist vorbei"
      slender:
        title: "&4&lSLENDERMAN SIEGT!"
        subtitle: "&4Der Wald behält, was ihm gehört"
words:
  Slender: "Slender"
  slender: "Slender"
  survivor: "Überlebender"
  survivors: "Überlebende"
  the time ran out: "die Zeit ist abgelaufen"
  all pages found: "alle Seiten gefunden"
  Slender left: "Slender ist gegangen"
  no survivor was left: "niemand hat überlebt"
