VAR Coins = 0
VAR HasBed = false

Come in, and shut the weather out behind you. What will it be? # speaker: Marta # message: marta-greeting
- (offer)
+ {not HasBed and Coins >= 3} [A bed for the night. (3 coins) # message: marta-ask-bed]
  ~ Coins -= 3
  ~ HasBed = true
  Top of the stairs, under the thatch. That leaves you {Coins}, so mind how you spend. # speaker: Marta # message: marta-bed
+ {Coins >= 1} [Clover soup, please. (1 coin) # message: marta-ask-soup]
  ~ Coins -= 1
  It has been on the fire since Tuesday, and it gets better every day. # speaker: Marta # message: marta-soup
+ [Who is that with the lute? # message: marta-ask-odo]
  Odo. He came for one night, two winters ago. Ask for a song and he may stop tuning. # speaker: Marta # message: marta-odo
  -> offer
+ [Nothing, thank you. # message: marta-ask-nothing]
- -> END
