leveret-language-name = Português
coins = { $count ->
    [one] uma moeda
   *[other] { NUMBER($count, minimumFractionDigits: 1) } moedas
}
