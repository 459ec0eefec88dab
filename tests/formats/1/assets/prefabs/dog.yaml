partial: true
Variables: {foe: , hp: 1, mood: calm, barks: 0}
BehaviourTree:
  root:
    select:
      - while: hp < 2
        sequence: [Wait: 0.1, Add: {hp: 1}]
      - while: foe and mood == calm
        run: fight
      - Wait: 60
  branches:
    fight:
      - {Add: {barks: 1}, repeat: 3}
      - {Move: , with: {onto: foe}}
      - Set: {mood: proud}
