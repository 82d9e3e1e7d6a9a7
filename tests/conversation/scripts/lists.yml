- name: two things are two rows, and a name with "and" in it is one
  turns:
    - {say: "Put butter and eggs on the list", list: {butter: 1, eggs: 1}}
    - {say: "add salt and vinegar crisps and bread", list: {butter: 1, eggs: 1, crisps: 1, bread: 1}}

- name: asking twice makes one row
  turns:
    - {say: "Add butter", list: {butter: 1}}
    - {say: "Add butter", has: [already, '1 ×'], list: {butter: 1}}
    - {say: "another butter please", list: {butter: 2}}
    - {say: "one less butter", list: {butter: 1}}

- name: a question about the list changes nothing
  turns:
    - {say: "I need lemons", list: {lemons: 1}}
    - {say: "What have I put on the list so far?", has: [lemons], list: {lemons: 1}}
    - {say: "did I add butter?", has: ["can't see butter"], list: {lemons: 1}}
    - {say: "are lemons on my list", has: ["^yes"], list: {lemons: 1}}
    - {say: "should I buy eggs", list: {lemons: 1}}

- name: command words stay out of a note
  turns:
    - {say: "Jot down a few birthday candles on my list", list: {birthday candles: 1}}
    - {say: "can you stick shoe polish on there too", list: {birthday candles: 1, shoe polish: 1}}

- name: a note comes off whatever its case or number
  turns:
    - {say: "Add Night Lights", list: {night lights: 1}}
    - {say: "remove the night light", list: {}}

- name: transcribed punctuation
  turns:
    - {say: "Add, almond milk.", list: {almond: 1}}
    - {say: "Um, put, uh, two lemons. On the list.", list: {almond: 1, lemons: 2}}

- name: spoken decimals and fractions
  turns:
    - {say: "Add two point five kilos of apples and one point five of carrots", list: {apples: 2.5, carrots: 1.5}}
    - {say: "change the carrots to a kilo and a half", list: {apples: 2.5, carrots: 1.5}}
    - {say: "make the apples 750 g", list: {apples: 0.75, carrots: 1.5}}

- name: pieces, packs and weights
  turns:
    - {say: "a dozen eggs please", list: {eggs: 2}}
    - {say: "add half a dozen lemons and 2 kg of flour", list: {eggs: 2, lemons: 6, flour-small: 2}}
    - {say: "and three litres of oat milk", list: {eggs: 2, lemons: 6, flour-small: 2, oat: 3}}

- name: amounts without commas
  turns:
    - {say: "i need three loaves of bread two packs of penne a couple of lemons and some carrots", list: {bread: 3, pasta: 2, lemons: 2, carrots: 1}}
    - {say: "take one loaf off", list: {bread: 2, pasta: 2, lemons: 2, carrots: 1}}
    - {say: "take the lemons and the carrots off my list", list: {bread: 2, pasta: 2}}

- name: a count and a size
  turns:
    - {say: "add two 3 kg bags of flour", list: {flour-large: 2}}
    - {say: "sorry, I meant the smaller bags", list: {flour-small: 2}}
    - {say: "actually just one", list: {flour-small: 1}}

- name: negation
  turns:
    - {say: "do not put honey on the list", list: {}}
    - {say: "get eggs and butter but no bread", list: {eggs: 1, butter: 1}}
    - {say: "don't remove the eggs", list: {eggs: 1, butter: 1}}
    - {say: "I don't need the butter any more", list: {eggs: 1}}
    - {say: "we don't have any lemons, add them", list: {eggs: 1, lemons: 1}}

- name: second thoughts within one breath
  turns:
    - {say: "add almond milk, I mean oat milk", list: {oat: 1}}
    - {say: "add two no three lemons", list: {oat: 1, lemons: 3}}
    - {say: "add butter actually make that two", list: {oat: 1, lemons: 3, butter: 2}}
    - {say: "add bread and penne scratch that just bread", list: {oat: 1, lemons: 3, butter: 2, bread: 1}}

- name: second thoughts in the next turn
  turns:
    - {say: "add two oat milks", list: {oat: 2}}
    - {say: "no, I said almond milk", list: {almond: 2}}
    - {say: "make it four", list: {almond: 4}}
    - {say: "swap the almond milk for orange juice", list: {juice: 4}}
    - {say: "actually I need bread as well", list: {juice: 4, bread: 1}}
    - {say: "get penne instead of the bread", list: {juice: 4, pasta: 1}}

- name: what is said around an order is not ordered
  turns:
    - {say: "I'm baking a cake so add butter and eggs", list: {butter: 1, eggs: 1}}
    - {say: "add lemons for the salmon", list: {butter: 1, eggs: 1, lemons: 1}}
    - {say: "add bread because my son loves toast", list: {butter: 1, eggs: 1, lemons: 1, bread: 1}}

- name: a choice keeps its amount and the rest of the order
  turns:
    - {say: "add two bags of flour, eggs and semi-skimmed milk", asks: true, has: [1 kg, 3 kg], list: {eggs: 1}}
    - {say: "the bigger one", asks: true, has: [500 ml], list: {eggs: 1, flour-large: 2}}
    - {say: "the first", asks: false, list: {eggs: 1, flour-large: 2, milk-small: 1}}

- name: a yes does not choose
  turns:
    - {say: "add flour", asks: true}
    - {say: "yes", asks: true, list: {}}
    - {say: "1 kg", list: {flour-small: 1}}

- name: a choice can be dropped
  turns:
    - {say: "add flour", asks: true}
    - {say: "never mind", asks: false, list: {}}
    - {say: "yes", list: {}}

- name: a choice survives a question about it
  turns:
    - {say: "put three bags of flour on my list", asks: true}
    - {say: "what does the small one cost?", has: ['1\.15'], list: {}}
    - {say: "fine, I'll take it", list: {flour-small: 3}}

- name: removal looks at the list before it asks
  turns:
    - {say: "add oat milk and the small flour", list: {oat: 1, flour-small: 1}}
    - {say: "delete the flour", list: {oat: 1}}
    - {say: "remove the milk", list: {}}
    - {say: "remove the honey", has: ["can't see"], list: {}}

- name: a regular gets their usual size
  customer: ravi
  turns:
    - {say: "we're out of semi-skimmed milk", has: [2 L], list: {milk-large: 1}}

- name: undo takes back whole turns
  turns:
    - {say: "add bread, butter and eggs", list: {bread: 1, butter: 1, eggs: 1}}
    - {say: "remove the butter and add two lemons", list: {bread: 1, eggs: 1, lemons: 2}}
    - {say: "undo", list: {bread: 1, butter: 1, eggs: 1}}
    - {say: "undo again", list: {}}
    - {say: "undo", has: [nothing to undo]}

- name: clearing needs a yes, and can be undone
  turns:
    - {say: "add bread and butter"}
    - {say: "empty the list", asks: true, list: {bread: 1, butter: 1}}
    - {say: "no", list: {bread: 1, butter: 1}}
    - {say: "delete everything on my list", asks: true}
    - {say: "yes, clear it", list: {}}
    - {say: "oops, undo that", list: {bread: 1, butter: 1}}

- name: a yes after an interruption clears nothing
  turns:
    - {say: "add bread"}
    - {say: "wipe my list", asks: true}
    - {say: "how much is butter", has: ['2\.35'], asks: false}
    - {say: "yes", list: {bread: 1}}

- name: clearing in part
  turns:
    - {say: "add bread, butter and eggs"}
    - {say: "clear the whole list", asks: true}
    - {say: "no, only the butter", list: {bread: 1, eggs: 1}}
    - {say: "remove everything except the eggs", asks: true, list: {bread: 1, eggs: 1}}
    - {say: "yep", list: {eggs: 1}}

- name: an order with no thing asks for one
  turns:
    - {say: "add something to my list", asks: true, list: {}}
    - {say: "bin liners", list: {bin liners: 1}}

- name: other places are not the list
  turns:
    - {say: "add the dentist to my calendar", list: {}}
    - {say: "can I put salmon in the freezer", has: [2 months], list: {}}

- name: limits
  turns:
    - {say: "add 5000 lemons", has: ['999'], list: {}}
    - {say: "add 0 lemons", list: {}}

- name: the total, and what is sold out
  turns:
    - {say: "add two butters and honey", has: [out of stock], list: {butter: 2, honey: 1}}
    - {say: "how much does my list come to", has: ['8\.15']}

- name: a total is of the list once the talk has turned to it
  turns:
    - {say: "how much are lemons", has: ['0\.30']}
    - {say: "add two butters", list: {butter: 2}}
    - {say: "did I add lemons", list: {butter: 2}}
    - {say: "what does it all come to", has: ['4\.70']}
    - {say: "how much are lemons", has: ['0\.30']}
    - {say: "what does it all come to", has: ['4\.70']}

- name: an order beside a courtesy or a question
  turns:
    - {say: "thanks, and add eggs", list: {eggs: 1}}
    - {say: "add butter, and how much is bread?", has: ['1\.35'], list: {eggs: 1, butter: 1}}

- name: nonsense does not trap
  turns:
    - {say: "Zorble", has: [sorry], lacks: ['_'], asks: false, intent: out_of_scope}
    - {say: "zorble", has: [sorry], lacks: ['_'], asks: false}
    - {say: "add bread", list: {bread: 1}}

- name: all but one, straight after adding it
  turns:
    - {say: "add bread, butter and eggs"}
    - {say: "remove everything but the eggs", asks: true, list: {bread: 1, butter: 1, eggs: 1}}
    - {say: "yes", list: {eggs: 1}}
    - {say: "clear the list and add lemons", asks: true, list: {eggs: 1, lemons: 1}}
    - {say: "yes", list: {lemons: 1}}

- name: a negation goes on past "or", and ends at "just"
  turns:
    - {say: "add bread but not eggs or butter", list: {bread: 1}}
    - {say: "i dont need lemons just penne", list: {bread: 1, pasta: 1}}
    - {say: "my son hates salmon, add carrots", list: {bread: 1, pasta: 1, carrots: 1}}

- name: a wrong amount is not a wrong thing
  turns:
    - {say: "add 2 butters"}
    - {say: "not two, three", list: {butter: 3}}
    - {say: "sorry, four", list: {butter: 4}}
    - {say: "reduce the butter by 1", list: {butter: 3}}
    - {say: "increase the butter by 2", list: {butter: 5}}
    - {say: "make it zero", list: {}}

- name: a weight keeps its unit
  turns:
    - {say: "add 1,5 kg apples and point five kilos of carrots", list: {apples: 1.5, carrots: 0.5}}
    - {say: "change the apples to 3", has: [3 kg], list: {apples: 3, carrots: 0.5}}

- name: what a transcriber mishears
  turns:
    - {say: "add to packs of butter", voice: true, list: {butter: 2}}
    - {say: "actually make it for", voice: true, list: {butter: 4}}
    - {say: "at bread to my shopping list", voice: true, has: [one bread], list: {butter: 4, bread: 1}}
    - {say: "add lemons too", list: {butter: 4, bread: 1, lemons: 1}}

- name: another size by its name
  turns:
    - {say: "add the big flour and some bin bags", list: {flour-large: 1, bin bags: 1}}
    - {say: "swap the flour for the small one", list: {flour-small: 1, bin bags: 1}}

- name: wanting a discount orders nothing
  turns:
    - {say: "can I get a discount on butter", has: [no deal], list: {}}

- name: a pasted list
  turns:
    - {say: "for the list:\n- lemons x3\n- carrots 750g\n- bread\n- 2 oat milk", list: {lemons: 3, carrots: 0.75, bread: 1, oat: 2}}

- name: an amount for what was just priced, and then more things
  turns:
    - {say: "黄油多少钱"}
    - {say: "要两块，面包一个，苹果三斤", list: {butter: 2, bread: 1, apples: 1.5}}

- name: an order to something else is not for the list
  turns:
    - {say: "put the heating on", list: {}}
    - {say: "播放小苹果", list: {}}

- name: an exclamation is not a note
  turns:
    - {say: "how much is butter"}
    - {say: "splendid, put it on my list", list: {butter: 1}}

- name: another kind of the same thing, by one word
  turns:
    - {say: "add two oat milks"}
    - {say: "sorry, I meant the almond one", list: {almond: 2}}

- name: a note that is too long is refused aloud
  turns:
    - say: "add two lemons and zorblaxianquindleworthprumptious-fennowickdrazzlethorpeumbrillage-vexmarrowtindlecrumpetorium to my list"
      has: ['at most 80 characters']
      list: {lemons: 2}
