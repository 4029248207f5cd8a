# Spanish, model-translated.
messages:
  sulphur-cube:
    help: "&7Agarra el &eCubo de azufre&7 del centro y corre: da puntos mientras lo lleves.\n&7Te hace veloz, pero te consume la vida. Mata al Portador para quitárselo.\n&7Los bloques de slime te lanzan al piso de arriba."
    cube-name: "&eCubo de azufre"
    waiting: "&eEl cubo está en el centro"
    carried: "&e{player} &ftiene el cubo: &e{score}&f de {goal}"
    poisoned: "&cEl cubo disolvió a {victim}"
    you-carry: "&e&lTIENES EL CUBO"
    advice: "&7¡Corre!"
    shielded: "&7El cubo protege a su nuevo Portador"
    milestone: "&7¡&e{player} &7llega antes que nadie a &e{score}&7 de {goal}!"
    picked-up: "&7¡&e{player} &7ha recogido el cubo!"
    stolen: "&7¡&e{player} &7le quitó el cubo a {victim}!"
    returned: "&7El cubo ha vuelto al centro."
words:
  Sulphur Cube: "Cubo de Azufre"
