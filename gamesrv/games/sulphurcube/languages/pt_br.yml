# Brazilian Portuguese, model-translated.
messages:
  sulphur-cube:
    help: "&7Pegue o &eCubo de Enxofre&7 no centro e corra: ele dá pontos enquanto estiver com você.\n&7Ele dá velocidade, mas consome sua vida. Mate o Portador para tomá-lo.\n&7Blocos de slime jogam você para o andar de cima."
    cube-name: "&eCubo de Enxofre"
    waiting: "&eO cubo está no centro"
    carried: "&e{player} &festá com o cubo: &e{score}&f de {goal}"
    poisoned: "&cO cubo dissolveu {victim}"
    you-carry: "&e&lO CUBO É SEU"
    advice: "&7Corra!"
    shielded: "&7O cubo protege seu novo Portador"
    milestone: "&e{player} &7chegou primeiro a &e{score}&7 de {goal}!"
    picked-up: "&e{player} &7pegou o cubo!"
    stolen: "&e{player} &7tomou o cubo de {victim}!"
    returned: "&7O cubo voltou para o centro."
words:
  Sulphur Cube: "Cubo de Enxofre"
