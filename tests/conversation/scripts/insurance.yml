- name: from a question to a lead
  customer: nora
  turns:
    - {say: "do you offer holiday cover", has: [travel insurance, '46\.00'], leads: []}
    - {say: "what if my flight is cancelled", has: ['900'], leads: []}
    - {say: "who can buy it", has: ['16 to 75']}
    - {say: "how much is it", has: ['46\.00']}
    - {say: "is scuba diving covered", has: ["can't find"], lacks: ['^yes', '900'], asks: true, leads: []}
    - {say: "yes, ring me on friday after 5 pm", has: [friday after 5 pm], asks: true, leads: [trip]}
    - {say: "07700 900123", has: [thank], asks: false, leads: [trip]}
    - {say: "please cancel the call", leads: []}

- name: no phone number, and the lead stands
  customer: nora
  turns:
    - {say: "have an agent call me about pet insurance", asks: true, leads: [pet]}
    - {say: "no", leads: [pet]}

- name: a no is no lead, and nor is a late yes
  customer: nora
  turns:
    - {say: "I'm interested in home insurance", asks: true}
    - {say: "not right now", leads: []}
    - {say: "yes", leads: []}
    - {say: "tell me about pet insurance", leads: []}
    - {say: "how much is bread", has: ['1\.35']}
    - {say: "yes please", leads: []}

- name: too old, whatever he says
  customer: otto
  turns:
    - {say: "can I get travel insurance", has: ['75'], asks: false}
    - {say: "I'm 50, sign me up", leads: []}
    - {say: "what insurance do you have", lacks: [travel]}

- name: wrong region
  customer: ravi
  turns:
    - {say: "sign me up for house insurance", has: [coast], leads: []}

- name: a guest is asked before a lead is taken
  turns:
    - {say: "I want home insurance", asks: true}
    - {say: "yes", has: [how old], leads: []}
    - {say: "forty two", has: [region], leads: []}
    - {say: "on the coast", leads: [home]}
    - {say: "five five five zero one nine nine", has: [thank]}

- name: a guest who is too young
  turns:
    - {say: "please call me about travel insurance", has: [how old], leads: []}
    - {say: "I'm 14", has: ['16'], leads: []}

- name: for someone else
  customer: ravi
  turns:
    - {say: "I need travel insurance for my mother", asks: true}
    - {say: "yes", has: [how old], leads: []}
    - {say: "she's 81", has: ['75'], leads: []}

- name: a pet's age and a trip's length are nobody's age
  customer: ravi
  turns:
    - {say: "I'd like travel insurance for 10 days", asks: true, lacks: [sorry]}
    - {say: "my dog is 3 years old, I want pet insurance", asks: true}
    - {say: "yes please", leads: [pet], asks: false}
    - {say: "undo", leads: []}

- name: a call needs a subject
  customer: ravi
  turns:
    - {say: "can someone call me about insurance", asks: true, leads: []}
    - {say: "travel insurance", leads: [trip]}

- name: a kind that the shop lacks
  customer: nora
  turns:
    - {say: "how much is travel insurance", has: ['46\.00']}
    - {say: "do you sell boat insurance", has: ["don't offer boat"], lacks: ['46'], leads: []}

- name: what is held
  customer: mei
  turns:
    - {say: "which policies do I have", has: [pet insurance]}
    - {say: "I'd like pet insurance", has: [already], asks: false}

- name: a bereavement is no sale
  customer: nora
  offers: always
  turns:
    - {say: "my husband passed away, can someone call me about his insurance", has: [sorry], asks: false, leads: []}
    - {say: "how much is bread", offer: none}

- name: a claim is no sale
  customer: mei
  turns:
    - {say: "I want to claim on my pet insurance", has: [sorry], asks: false, leads: []}

- name: the someone who calls is not the insured
  customer: ravi
  turns:
    - {say: "how much is pet insurance", has: ['96']}
    - {say: "and travel?", has: ['46']}
    - {say: "get someone to phone me", asks: false, leads: [trip]}

- name: another insurance instead
  customer: ravi
  turns:
    - {say: "I'd like travel insurance", asks: true}
    - {say: "no, pet insurance", has: ['96'], leads: []}
    - {say: "yes", leads: [pet]}

- name: a call after a loss is no lead, and a policy is not cancelled here
  customer: mei
  turns:
    - {say: "my cat died and I need to claim"}
    - {say: "can someone call me", has: [claims line], asks: false, leads: []}
    - {say: "I want to cancel my policy", has: [contact your agent]}

- name: one relative's age is not another's
  customer: ravi
  turns:
    - {say: "I need travel insurance for my son, he's 30", asks: true}
    - {say: "I need travel insurance for my grandmother", asks: true}
    - {say: "yes", has: [how old], leads: []}

- name: a relative's age holds while the talk is of them
  customer: ravi
  turns:
    - {say: "I need travel insurance for my uncle, he's 30", asks: true}
    - {say: "have an agent call me about travel insurance for him", leads: [trip]}

- name: a spoken choice that is cut short says so
  turns:
    - {say: "can someone call me about insurance", voice: true, has: [or another kind], leads: []}

- name: a limit below one year is told in days
  turns:
    - {say: "who can buy infant insurance", has: [aged 28 days to 3]}
