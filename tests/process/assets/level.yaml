children:
  north:
    Transform: {translation: [0, 0, -5]}
    Fountain: {period: 3, prefab: mote.yaml}
  south:
    Transform: {translation: [0, 0, 5]}
    Fountain: {period: 1, prefab: mote.yaml}
