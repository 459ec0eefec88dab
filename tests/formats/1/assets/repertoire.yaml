# Every built-in node, stack and condition. None of them runs.
version: 1
enabled: false
Transform:
Microscene:
  entry: things
  steps:
    things:
      stack: Sequence
      then: scripts
      nodes:
        - Empty
        - Print: {message: Hello, level: Warning}
        - Spawn: prefabs/ship.yaml
        - Despawn: prop
        - Enable: prop
        - Disable: prop
        - SwitchCamera: prop
        - Move: {target: prop, to: [1, 2, 3], seconds: 2, easing: Bounce}
        - Turn: {target: prop, by: {yaw: 90}}
        - Tween: {field: Transform.scale.y, to: 2}
        - PlayAnimation: {motion: hut.gltf#clip/High, fade: 0.5}
        - SetAnimation: {parameter: raised}
        - FadeScreen: {to: 0.5}
        - PlaySound: hum.wav
        - StopSound: prop
        - PlayMusic: hum.wav
        - StopMusic: {fade: 1}
        - SetBusVolume: {bus: music, volume: 0.5}
    scripts:
      stack: All
      then: agents
      nodes:
        - SendEvent: {event: NextLine, receivers: Everyone}
        - ChangeState: {state: Title}
        - RemoveState: prop
        - ChangeMode: Paused
        - RemoveMode
        - ClearModes
        - StartGraph: prop
        - SkipGraph: prop
        - SetFlag: {name: Gold, value: 9}
        - AttemptDelivery: {flags: {Concept: Idle}}
        - Set: {alarmed: true}
        - Add: {laps: 2}
        - Unset: alarmed
    agents:
      stack: {Repeat: 3}
      then: waits
      nodes:
        - GoTo: [1, 0, 4]
        - Patrol: {stops: [[0, 0, 0], prop], pause: 2}
        - Roam: {radius: 3}
        - Chase: prop
        - Follow: prop
        - Flee: prop
        - Wander: {radius: 2, seconds: 5}
        - Face: prop
        - MakeNoise: 4
        - Forget
    waits:
      stack: First
      nodes:
        - {Wait: 1.5, then: lots}
        - WaitForAction: jump
        - WaitForEvent: {event: ClipEvent, with: {name: creak}}
        - WaitForState: {state: Title}
        - WaitForMode: Playing
        - WaitForGraph: prop
        - WaitForTrigger: prop
        - WaitForLeaving: prop
        - WaitForContact: prop
        - WaitToNotice: prop
        - WaitForFlag: "Gold > 7, !Met"
        - WaitForArrow: barks/H*
        - WaitForDelivery: prop
    lots: {stack: Random, nodes: [Empty, Empty]}
BehaviourTree:
  root:
    random:
      - {if: {Chance: 0.25}, Wait: 1, weight: 3, cooldown: 2, retry: 2}
      - {when: {InState: Title}, parallel: [Wait: 1, Wait: 2], policy: Race, timeout: 5, result: Invert}
children:
  prop:
    Transform:
    events:
      - PlayMusic: hum.wav
      - MusicEnded: {sound: hum.wav}
      - SoundEnded: {sound: hum.wav}
      - ControlMachine: {Change: Title}
