partial: true
Loose:
Home:
Collider: {layer: loose}
children:
  scrape:
    Scrape:
    SoundEmitter: {sound: ../sounds/scrape.wav, looping: true, volume: 0, near: 5, far: 30}
