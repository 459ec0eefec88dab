version: 1
name: port
resources:
  Gravity: [0, -3, 0]
children:
  raider:
    from: [armed.yaml, blessed.yaml]
    Health: {current: 40}
    events: [Gift: {amount: 2}]
    children:
      "007": {enabled: false}
  gate:
    from: /prefabs/gate.yaml
    Microscene: {steps: {lift: {Move: {seconds: 0.2}}}}
    children:
      bars: {Transform: }
  sentry:
    StateMachine: {mode: Stack, states: [Dozing: {seconds: 0.25}, Roused], start: Dozing}
    Variables: {count: 3, share: 0.5, speed: 3.0, reach: 1e3}
  rex:
    from: dog.yaml
    Transform:
    Variables: {foe: {Entity: ../cat}}
  cat: {Transform: {translation: [4, 0, 0]}}
