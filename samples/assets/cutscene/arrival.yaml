# What happens at the gate. Its paths lead into the level that takes it.
partial: true
Showing:
Microscene:
  context: Arrival            # It is started with the name of whoever has come.
  entry: [halt, look, light]  # A fork: all three start.
  exit: tidy                  # Runs last, even after a skip.
  steps:
    halt:
      nodes:
        - Tween: {target: ../traveller, field: Pace, to: 0, seconds: 0.6}
        - Caption: {text: "“Halt! Who comes to the warren so late?”", seconds: 2.5}
      then: ask
    look:
      nodes:
        - Move: {target: ../close up, to: [8.5, 2.8, 7]}
        - SwitchCamera: ../close up
        - Move: {target: ../close up, to: [6, 1.7, 4.9], seconds: 3.5, easing: InOut}
      then: ask
    light:
      nodes:
        - Tween: {target: ../west lamp/flame, field: PointLight.intensity, to: 4, seconds: 0.7, easing: BackOut}
        - Tween: {target: ../east lamp/flame, field: PointLight.intensity, to: 4, seconds: 0.7, easing: BackOut}
      then: ask

    ask:                      # A join: it waits for all three.
      stack: First            # A race: the loser is cancelled.
      nodes:
        - {WaitForAction: answer, then: welcome}
        - {Caption: {text: Press E to give your name, seconds: 4}, then: grumble}

    welcome:
      stack: All
      nodes:
        - ChangeState: {target: ../guard, state: {Hop: {times: 3}}}
        - Caption: {text: "“NAME! We kept the soup warm for you.”"}
        - Move: {target: ../gate/bars, to: [0, 2.7, 0], seconds: 1.2, easing: BackOut}
    grumble:
      nodes:
        - Caption: {text: "“Sulk if you like, NAME. I know those ears.”"}
        - Move: {target: ../gate/bars, to: [0, 2.7, 0], seconds: 3, easing: In}

    tidy:                     # Puts all where it belongs, wherever a skip left it.
      stack: All
      nodes:
        - Move: {target: ../gate/bars, to: [0, 2.7, 0]}
        - Tween: {target: ../west lamp/flame, field: PointLight.intensity, to: 4}
        - Tween: {target: ../east lamp/flame, field: PointLight.intensity, to: 4}
        - Tween: {target: ../traveller, field: Pace, to: 2}
        - SwitchCamera: ../road view
