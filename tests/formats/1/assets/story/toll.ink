INCLUDE purse.ink
~ met = true
A new face. # priority value: 1 + COND # flags: !met # how to handle busy: QUEUE # cooldown: 30 # uses: 2 # speaker: Bo
The toll is two.
* [Pay]
  ~ gold -= 2
  That leaves you {gold}.
* [Run]
- -> END
