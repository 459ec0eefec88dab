VAR met = false
VAR gold = 0
