# All that changes in play. Each new game spawns it afresh.
Tally:
FlagBundle:
  Aim: Toad
  MetMoss: false
  Ferrying: false
  Crossed: false
  Climbed: false
  GateOpen: false
  HasCrank: false
  WheelTurns: false
  Risen: false
  Talking: false
FlagFeeds: {Clover: Tally.clover, Dunkings: Tally.dunkings, Arrests: Tally.arrests, Plates: Tally.plates}
children:
  bramble: {from: folk/bramble.yaml, Hero: {camera: ../camera}}
  Wick:
    from: folk/wick.yaml
    Transform: {translation: [5, 4, -7]}
    Steering: {goal: {Follow: {target: ../bramble/shoulder, distance: 0.3}}}
  camera:
    from: props/camera.yaml
    Camera: {priority: 1}
    FollowCamera:
      target: ../bramble
      offset: [0, 1.3, 0]
      distance: 6
      pitch: -0.3
      max_pitch: 0.3
      mask: {Only: [default]}
  hud: {from: menus/hud.yaml}

  meadow: {from: places/meadow.yaml}
  river: {from: places/river.yaml}
  orchard: {from: places/orchard.yaml}
  yard: {from: places/yard.yaml}
  mill: {from: places/mill.yaml}
  hilltop: {from: places/hilltop.yaml}

  scenes:
    Fletcher: {source: story/scenes.csv}
    SubtitleBow:
    Archer: {arrows: [Gift_*]}
    children:
      aims: {from: scenes/aims.yaml}
      opening: {from: scenes/opening.yaml}
      gate: {from: scenes/gate.yaml}
      ending: {from: scenes/ending.yaml}
      mishap: {from: scenes/mishap.yaml, enabled: false}
