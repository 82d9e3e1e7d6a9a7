- name: follow-ups
  turns:
    - {say: "have you got almond milk", has: [in stock]}
    - {say: "what's it cost", has: ['1\.85']}
    - {say: "what about butter", has: ['2\.35'], lacks: ['1\.85']}
    - {say: "and lemons?", has: ['0\.30']}
    - {say: "I'll have four", list: {lemons: 4}}

- name: two products, a typo and an alias
  turns:
    - {say: "price of the chedar and the pasta?", has: ['3\.10', '3\.90', '0\.95'], lacks: ['2\.50']}
    - {say: "add both", list: {cheddar: 1, pasta: 1}}

- name: which one
  turns:
    - {say: "how much is flour", asks: true}
    - {say: "the 3 kilo bag", has: ['2\.95'], lacks: ['1\.15'], list: {}}
    - {say: "and the other one?", has: ['1\.15']}

- name: sizes that agree need no question
  turns:
    - {say: "how do I store semi-skimmed milk", has: [4 days], asks: false}

- name: what is in focus never answers for something else
  turns:
    - {say: "how much is butter", has: ['2\.35']}
    - {say: "how much is quince paste", has: ["can't find quince paste"], lacks: ['2\.35']}
    - {say: "how long do I boil penne", has: [11 minutes]}
    - {say: "how long do I boil gnocchi", lacks: [11 minutes]}
    - {say: "what does rice milk cost", lacks: ['\d']}
    - {say: "add it anyway", list: {rice milk: 1}}

- name: one known and one unknown
  turns:
    - {say: "how much are eggs and caviar", has: ['1\.70', "can't find caviar"]}

- name: no fact, no guess
  turns:
    - {say: "how much protein is in butter", has: ["don't have"], lacks: ['\d g protein', kcal]}
    - {say: "and in oat milk?", has: [1 g protein]}

- name: a description answers, or does not
  turns:
    - {say: "how many slots does the toaster have", has: [four wide slots], lacks: [90 cm]}
    - {say: "is it easy to clean?", has: [crumb tray]}
    - {say: "does it have a guarantee", has: ["don't have"], lacks: [slots, crumb, 90 cm]}

- name: an allergy gets the label and silence
  offers: always
  turns:
    - {say: "I'm allergic to hazelnuts, can I eat the flapjack?", has: [handles hazelnuts, check the label], lacks: ['^yes', '^no'], offer: none}
    - {say: "and the ginger cookies?", has: [no allergen information, check the label]}
    - {say: "how much is bread", has: ['1\.35'], offer: none}

- name: an ingredient is not the subject
  turns:
    - {say: "does the flapjack contain milk", has: [oats and milk], lacks: [which]}
    - {say: "is there butter in it", has: [flapjack]}

- name: an allergy stated first
  offers: always
  turns:
    - {say: "my daughter has a nut allergy", offer: none}
    - {say: "is the flapjack ok for her", has: [hazelnuts], offer: none}

- name: deals and stock
  turns:
    - {say: "what's on offer this week", has: ['3\.10', '1\.80'], lacks: ['2\.50', '2\.45']}
    - {say: "add the first one", list: {cheddar: 1}}
    - {say: "is butter on sale", has: [no deal, '2\.35']}
    - {say: "is there any honey", has: [out of stock], lacks: ['^yes']}
    - {say: "what do you sell", has: [milk|baking|fruit]}

- name: comparing and substituting
  turns:
    - {say: "which is cheaper, oat milk or almond milk?", has: ['1\.65', '1\.85', lowest price is for oat]}
    - {say: "which flour is better value", has: [best value is flour 3 kg]}
    - {say: "what can I use instead of oat milk", has: [almond milk]}

- name: a question with no product asks for one
  turns:
    - {say: "how much is it", asks: true, lacks: ['\d']}
    - {say: "the butter", has: ['2\.35']}

- name: a bare product is no order
  turns:
    - {say: "salmon", has: ['5\.40'], list: {}}

- name: loose goods are priced by weight
  turns:
    - {say: "how much are carrots", has: ['0\.85 per kg']}

- name: names stay text, and are speakable
  turns:
    - {say: "how much are b and b bites", has: ['B&B''s <crunchy> \{bites\}']}
    - {say: "how much are b and b bites", voice: true, has: [B and B's crunchy bites 180 grams], lacks: ['[&<>{}]']}
    - {say: "add two of them", voice: true, lacks: ['×'], list: {"007": 2}}

- name: a size is never another product's
  turns:
    - {say: "how much is butter"}
    - {say: "how many eggs in a box", has: [box of 6], lacks: [butter]}

- name: two questions in one message
  turns:
    - {say: "how much is the salmon and how do I store it", has: ['5\.40', 2 months]}
    - {say: "is butter dearer than bread", has: ['2\.35', lowest price is for bread]}

- name: an allergen follows up on the same product
  turns:
    - {say: "does the flapjack contain milk"}
    - {say: "what about peanuts", has: [flapjack, check the label], lacks: ["can't find"]}
