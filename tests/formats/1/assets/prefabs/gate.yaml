partial: true
Microscene:
  entry: [lift, pause]
  exit: tidy
  steps:
    lift: {Move: {target: bars, by: [0, 2, 0], seconds: 9}, then: race, at: [140, 10]}
    pause: {Wait: 0.1, then: race}
    race:
      stack: First
      nodes:
        - {Wait: 60, then: late}
        - {Wait: 0.1, then: early}
    late: {Print: Late.}
    early: {Print: Early.}
    tidy: {Disable: bars}
  canvas:
    notes: Plays once.
    entry: [0, 0]
    exit: [0, 100]
    center: [400, 70]
    zoom: 0.5
    stickies: [{text: Needs a sound., at: [140, 90], size: [200, 80]}]
