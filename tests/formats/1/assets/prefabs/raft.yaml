Health: {current: 7, max: 7}
