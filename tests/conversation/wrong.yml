# Each expects something that is false, so `tact check` must fail it. The name says which expectation.

- {name: has, turns: [{say: "how much is bread", has: ['9\.99']}]}
- {name: lacks, turns: [{say: "how much is bread", lacks: ['1\.35']}]}
- {name: intent, turns: [{say: "how much is bread", intent: list_add}]}
- {name: language, turns: [{say: "how much is bread", language: zh}]}
- {name: asks, turns: [{say: "how much is bread", asks: true}]}
- {name: offer, offers: always, turns: [{say: "how much is bread", offer: none}]}
- {name: list, turns: [{say: "add bread", list: {bread: 1}}, {say: "add eggs", list: {}}]}
- {name: leads, customer: ravi, turns: [{say: "please call me about pet insurance", leads: []}]}
