"""One turn of conversation. It flows one way, and `answering` runs the steps:

1. Hear. `hearing/` reads the words by themselves. A `Turn` (`turn/`) joins them to what the last turn left, and
   `meaning/` settles what they refer to: "it", "the big one".
2. Look again. `second_look/` may overrule the intent that Rasa found.
3. Handle. One function in `handlers/` tells the turn what to say and what to change. Nothing is stored yet.
4. Offer. `offering` settles the last offer, and may add one.
5. Apply. `committing` stores the reply, the list and the decision in one transaction.

No step imports a later one.
"""
