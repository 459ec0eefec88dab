VAR Clover = 0
VAR Dunkings = 0
VAR MetMoss = false
VAR Ferrying = false

{
- Ferrying: -> running
- MetMoss: -> again
}
~ MetMoss = true
Hrrm. The river brings me all sorts after a storm. Last time it was a wardrobe. # speaker: Old Moss
- (questions)
* [I have to get across. I live up the valley.]
  -> fare
* [Is it far to Thistle Hill?]
  Over the water, through the orchard, past the stoats and up the mill wheel. Not far at all, if you are a crow. # speaker: Old Moss
  -> questions
* [Did you keep the wardrobe?]
  I live in it. # speaker: Old Moss
  -> questions

=== fare ===
Not in this current. My rafts go nowhere without luck aboard. Three four-leaf clovers' worth. # speaker: Old Moss
{Clover >= 3: -> offer}
They glitter, so even you should spot them. Try the tops of the rocks. # speaker: Old Moss
-> END

=== again ===
{Clover >= 3: -> offer}
{Clover == 0: No clover, no crossing.|I count {Clover}. Three is the one after two.} # speaker: Old Moss
-> END

=== offer ===
Is that clover behind your ear? # speaker: Old Moss
+ [Three of them. Here, take them.]
  Keep them. It is you that needs the luck. I only like to know that it is there. # speaker: Old Moss
+ [I was saving them for supper.]
  Then have your supper on the other side. Luck works as well from within. # speaker: Old Moss
-
~ Ferrying = true
Off you go. And keep your ears down in the stoats' yard. They took the miller's crank, and they will take you too. # speaker: Old Moss
-> END

=== running ===
{Dunkings > 0: The rafts are the dry parts. I find it helps to aim for those.|Wait until a raft rests, and then hop. They always come back.} # speaker: Old Moss
-> END
