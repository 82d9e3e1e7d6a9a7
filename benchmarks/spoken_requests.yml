# Requests to the demo shop, each from a new guest. `before` is typed first. A request is right if the list ends
# as `list` has it (empty, if left out) and the reply holds everything in `has`.

- {say: "Add eggs to my shopping list.", list: {eggs: 1}}
- {say: "Put two cartons of oat milk on my list.", list: {oat-milk: 2}}
- {say: "Add butter, flour and sugar.", list: {butter: 1, flour: 1, sugar: 1}}
- {say: "I need one and a half kilos of apples.", list: {apples: 1.5}}
- {say: "Add five hundred grams of carrots, please.", list: {carrots: 0.5}}
- {say: "We're out of toilet paper.", list: {toilet-paper: 1}}
- {say: "Could you add four cans of tuna?", list: {tuna: 4}}
- {say: "Add a two litre bottle of whole milk.", list: {whole-milk-2l: 1}}
- {say: "Add two point five kilos of potatoes and a cucumber.", list: {potatoes: 2.5, cucumber: 1}}
- {say: "Put some pears on the list.", list: {pears: 1}}
- {say: "Add double A batteries.", list: {aa-batteries: 1}}
- {say: "Add three packs of corn flakes.", list: {corn-flakes: 3}}
- {say: "Take the bacon off my list.", before: add bacon and honey, list: {honey: 1}}
- {say: "Remove the Greek yogurt.", before: add greek yogurt and bagels, list: {bagels: 1}}
- {say: "Change the lemons to three.", before: add lemons, list: {lemons: 3}}
- {say: "Actually, make that two.", before: add ketchup, list: {ketchup: 2}}
- {say: "What's on my shopping list?", before: add tofu, list: {tofu: 1}, has: [tofu]}
- {say: "Is there any pesto on my list?", before: add pesto, list: {pesto: 1}, has: ["Yes", pesto]}

- {say: "How much is oat milk?", has: ["1.90"]}
- {say: "How much are the bananas?", has: ["1.50"]}
- {say: "What's the price of olive oil?", has: ["6.90"]}
- {say: "How much does the sourdough cost?", has: ["3.80"]}
- {say: "What do you charge for chicken breast?", has: ["8.90"]}
- {say: "How much is a bag of quinoa?", has: ["3.90"]}
- {say: "Tell me the price of bok choy.", has: ["1.70"]}
- {say: "How much is the salmon today?", has: ["5.20"]}
- {say: "What does a jar of peanut butter cost?", has: ["2.90"]}
- {say: "How much are hummus and crackers?", has: ["1.80", "1.50"]}
- {say: "Price of cat litter, please.", has: ["6.50"]}
- {say: "How much would the mozzarella be?", has: ["1.60"]}
