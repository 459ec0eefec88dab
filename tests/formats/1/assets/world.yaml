# What world.save was made from. It was saved half a second in.
version: 1
resources:
  Environment:
    clear_color: "#102030"
    fog: {half_distance: 40}
    sky: {look: {Panorama: {width: 2, rgb: [[1, 0, 0], [0, 0, 1]]}}}
  Gravity: [0, -10, 0]
  Layers: [debris]
  Goddess: {globals: [village], keep: [Concept, Opened], former_flags: {Gold: [Coins]}}
  PathBudget: {work: 4096}
  Teams: {alliances: [[watch, militia]], neutral: [deer]}
  SoundBuses: {rain: {parent: effects, volume: 0.5}}
  SoundSettings: {voices: 16}
  ScreenFade: {opacity: 1}
  Translations: {default: en, languages: {en: [en.ftl], pt: [pt.ftl]}}
  UiTheme: paper.theme.yaml
events:
  - PlayMusic: {sound: hum.wav, fade: 1}
  - StartFade: {to: 0, seconds: 2}
  - SetBusVolume: {bus: rain, volume: 1, fade: 2}
GameModes:
StateMachine: {mode: Stack, states: [Title, Playing, Paused, Loading: {then: Playing}], start: Playing}
children:
  yard: {from: yard.yaml}
  village: {from: village.yaml}
  repertoire: {from: repertoire.yaml}
  looks: {from: looks.yaml}
  screen: {from: screen.yaml}

  crate: {Transform: {translation: [20, 0.5, 0]}, Body: {mass: 3}, Collider: , Touches: }
  ball:
    Transform: {translation: [24, 100, 0]}
    Body:
    Collider: {shape: Sphere, layer: debris, mask: {Except: [debris]}}
  post:
    Transform: {translation: [28, 3, 0]}
    Body: Static
    Aggregate:
    children:
      door:
        Body:
        Collider: {shape: {Cuboid: {size: [1, 2, 0.1]}}}
        Joint: {kind: {Revolute: {limit: [0, 1.5], drive: {Motor: {speed: 1}}}}, axis: [0, 1, 0], anchor: [-0.5, 0, 0]}
      lantern:
        Transform: {translation: [0, 0, 4]}
        Body:
        Collider: {shape: {Convex: {Prism: {sides: 5}}}}
        Joint: {kind: {D6: {twist: Free}}, to: World}
      bell:
        Transform: {translation: [0, -1, 8]}
        Body:
        Collider: {shape: {MeshHull: Cuboid}}
        Joint: {kind: {Distance: {max: 1}}, far_anchor: [0, 0, 8]}
  hill:
    Transform: {translation: [60, 0, 0]}
    Body: Static
    Collider: {shape: {HeightField: {map: [[0, 0], [0, 1]], size: [2, 1, 2]}}}
  porch: {Transform: {translation: [20, 0.5, 0]}, Body: Static, Collider: {shape: {Sphere: {radius: 2}}, trigger: true}}
  hero:
    Transform: {translation: [34, 0, 0]}
    Character:
    Walk: {velocity: [0, 0, -1]}
    Health: {current: 5, max: 10}
    Noticeable:
    Team: guild
    SoundListener:
  car:
    Transform: {translation: [44, 0.55, 0]}
    Body: {mass: 1000}
    Collider: {shape: {Cuboid: {size: [1.8, 0.5, 4]}}}
    Vehicle:
    VehicleControls: {throttle: 1}
    Avoided:
    children:
      front left: {Transform: {translation: [-0.8, 0, -1.3]}, Wheel: {steered: true}, children: {hub: {Hub: }}}
      front right: {Transform: {translation: [0.8, 0, -1.3]}, Wheel: {steered: true}}
      rear left: {Transform: {translation: [-0.8, 0, 1.3]}, Wheel: }
      rear right: {Transform: {translation: [0.8, 0, 1.3]}, Wheel: }
  camera: {Camera: , FollowCamera: {target: ../hero}}

  guard: {Transform: {translation: [34, 1, 6]}, Sight: , Team: watch, Variables: {noticed: , in_sight: false}}
  hound: {Transform: {translation: [80, 0, 0]}, Hearing: , Team: watch}
  pebble: {Transform: {translation: [80, 0, 3]}, Microscene: [MakeNoise: 8]}
  perch: {Transform: {translation: [0, 9, 0]}, Waypoint: }

  gate:
    Transform:
    Microscene: [Wait: 1, Move: {by: [0, 3, 0]}]
  lift:
    Transform:
    PointLight: {intensity: 8}
    Microscene:
      entry: [rise, dim]
      steps:
        rise: {Move: {by: [0, 4, 0], seconds: 2}, then: done}
        dim: {Tween: {field: PointLight.intensity, to: 0, seconds: 2}, then: done}
        done: {SetFlag: Opened}
  doorman:
    Health: {current: 0, max: 10}
    Microscene:
      - WaitForEvent: {event: Gift, target: ../hero}
      - SendEvent: {event: {Gift: {amount: 1}}}
  sentry:
    StateMachine: {mode: Stack, states: [Dozing: {seconds: 1}, Roused], start: Dozing}
    Variables: {post: [4, 0, 1], friend: {Entity: ../hero}, word: owl}
  dog:
    Variables: {laps: 0, rested: false}
    BehaviourTree:
      root:
        select:
          - {while: rested, Wait: 60}
          - [Add: {laps: 1}, Wait: 1, Set: {rested: true}]
  greeter:
    Microscene:
      entry: [first, second]
      steps:
        first: {AttemptDelivery: {target: ../village/ann, flags: {Concept: Greet}, wait: true}, then: heard}
        second: {AttemptDelivery: {target: ../village/ann, flags: {Concept: Greet}}}
        heard: {SetFlag: {name: Season, value: Summer, target: ../village/ann}}

  puppet:
    Animator: {graph: arm.animation.yaml}
    children:
      arm: {Transform: }
  sparks: {ParticleEmitter: {rate: 0, bursts: [20], lifetime: 1, trail: {duration: 0.1, segments: 2}}}
  rain: {SoundBus: rain, SoundEmitter: {sound: hum.wav, looping: true}}
  echo: {Transform: , SoundEmitter: {sound: hum.wav, outlives_entity: true}}
  sleeper:
    enabled: false
    Health: {current: 1, max: 10}
    events: [Gift: {amount: 6}]
