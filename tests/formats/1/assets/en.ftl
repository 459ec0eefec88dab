-inn = The Hare
welcome = Welcome to { -inn }, { $name }.
coins = { $count ->
    [one] one coin
   *[other] { $count } coins
}
