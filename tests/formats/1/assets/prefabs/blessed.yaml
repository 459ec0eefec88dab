version: 1
partial: true
remove: [Touches, anchor]
Health: {max: 200}
