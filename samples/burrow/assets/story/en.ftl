aim = { $aim ->
   *[Toad] Ask the toad about the river
    [Clover] Find three four-leaf clovers
    [Ferry] Show Old Moss the clovers
    [River] Cross the river
    [Climb] Get up the bank
    [Gate] Open the orchard gate
    [Crank] Take the crank from the stoats
    [Miller] Bring the crank to the miller
    [Ride] Ride the wheel
    [Home] Go home
}
help = { $move }: move      { $look }: look      { $jump }: jump      { $sneak }: sneak

prompt-talk = { $button }: talk
prompt-skip = { $button }: skip
prompt-tidy = { $button }: put everything back

score-clover = { $count } of 10 clovers found
score-dunkings = { $count ->
    [0] Dry all the way
    [one] One swim
   *[other] { $count } swims
}
score-arrests = { $count ->
    [0] Never caught
    [one] Caught once
   *[other] Caught { $count } times
}

leveret-action-move = Move
leveret-action-look = Look
leveret-action-jump = Jump
leveret-action-sneak = Sneak
leveret-action-use = Talk or use
leveret-action-pause = Pause
leveret-action-skip = Skip a scene
leveret-bus-music = Music
