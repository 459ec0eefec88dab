# A trigger that notices only the hero.
Body: Static
Collider: {trigger: true, layer: sensor, mask: {Only: [hero]}}
