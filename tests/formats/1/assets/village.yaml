version: 1
Constellation:
FlagBundle: {Gold: 5, Met: false, Dry: true, Season: Spring}
children:
  ann:
    Fletcher: {source: story/barks.csv, name: barks}
    SubtitleBow:
    Archer: {partitions: [Concept]}
    Health: {current: 4, max: 10}
    FlagBundle: {Season: {SharedWith: ..}}
    FlagFeeds: {Hp: Health.current}
  bo: {Fletcher: {source: story/road.inkproject}, InkBow: , Archer: }
  cy: {Fletcher: {source: story/river.yarnproject}, YarnBow: , Archer: }
  crier: {Fletcher: {source: [{id: Dawn, payload: [It is dawn.]}]}, LogBow: }
