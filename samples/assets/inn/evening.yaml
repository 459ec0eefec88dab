# What loads when the player steps inside: the guests, the traveller and the HUD.
FlagBundle: {Coins: 5, HasBed: false, HeardSong: false}
SoundBus: effects
children:
  traveller:
    from: props/figure.yaml
    Transform: {translation: [1, 0, 0.2], rotation: {yaw: -30}}
    Traveller: {floor: [[-2.9, -0.7], [2.9, 1.3]]}
    Warmth: {level: 35, hearth: /inn/room/hearth, reach: 3}

  marta:
    from: props/guest.yaml
    Transform: {translation: [2.3, 0.15, -2.05], rotation: {yaw: 170}}
    Fletcher: {source: story/marta.ink}
    InkBow:
    Talker: {to: ../traveller, reach: 2.7}
    overrides:
      name: {WorldLabel: {text: Marta}}
      coat: {MeshRenderer: {material: {base_color: "#a8402f"}}}
  odo:
    from: props/guest.yaml
    Transform: {translation: [-3.5, 0, -0.6], rotation: {yaw: -125}}
    Fletcher: {source: story/odo.yarn}
    YarnBow:
    Talker: {to: ../traveller, reach: 1.9}
    overrides:
      name: {WorldLabel: {text: Odo}}
      coat: {MeshRenderer: {material: {base_color: "#3f7a4a"}}}
    children:
      lute:
        Transform: {translation: [0.05, 0.62, -0.33], rotation: {roll: 55}, scale: [1, 1.25, 0.45]}
        MeshRenderer: {mesh: {Sphere: {radius: 0.19}}, material: &lute {base_color: "#d09040", roughness: 0.4}}
        children:
          neck: {Transform: {translation: [0, 0.3, 0]}, MeshRenderer: {mesh: {Cuboid: {size: [0.06, 0.36, 0.1]}}, material: *lute}}
  carter:
    from: props/figure.yaml
    Transform: {translation: [4.1, 0.12, 0.2], rotation: {yaw: 140}}
    Fletcher: {source: story/mutters.csv}
    SubtitleBow:
    Archer: {loops: true, include_higher_priorities: true}
    Microscene:
      entry: round
      steps:
        round: {stack: Repeat, nodes: [Wait: 1, SendEvent: {event: Attempt}, Wait: 12]}
    overrides:
      coat: {MeshRenderer: {material: {base_color: "#7a6a55"}}}

  pauser:
    Microscene:
      entry: round
      steps:
        round: {stack: Repeat, nodes: [WaitForAction: pause, ChangeMode: Paused, WaitForMode: Playing]}
  hud:
    ShownIn: Playing
    DialogueBox:
    Subtitles: {messages: true, names: {carter: {message: carter}}}
    children:
      coins:
        Hud: {panel: true}
        HudImage: {texture: props/coin.png, size: 28}
        HudText: {text: {message: coins, with: {count: {Flag: Coins}}}}
      warmth:
        Hud: {offset: [0, 54], panel: true}
        HudText: {text: {message: warmth}, size: 20}
        HudBar: {value: {Field: {name: Warmth.level, of: ~/traveller}}, max: 100, size: [130, 12], color: "#f07a3a"}
      aim:
        Hud: {anchor: TopRight, panel: true}
        HudText: {text: {message: aim, with: {bed: {Flag: HasBed}}}, size: 22}
