# How the simulated customers shop. The models never read this file: they must find it in the records.

regions: [north, south, east, west]

# Most households buy some of these often.
staples: [whole-milk-1l, whole-milk-2l, eggs, butter, cheddar, white-bread, whole-wheat-bread, bananas, apples,
  potatoes, onions, carrots, tomatoes, chicken-breast, spaghetti, jasmine-rice, ground-coffee, black-tea, orange-juice,
  toilet-paper, greek-yogurt, potato-chips]

# A customer has one lifestyle, and sometimes a second. Only they buy its `own` products; they buy more of its `likes`.
lifestyles:
  dog_owner: {ages: [22, 75], insurance: [pet], own: [dog-food, dog-treats], likes: [trash-bags, paper-towels]}
  cat_owner: {ages: [22, 80], insurance: [pet], own: [cat-food, cat-litter], likes: [tuna]}
  parent:
    ages: [24, 44]
    insurance: [life, family-health]
    own: [diapers, baby-wipes, baby-food]
    likes: [fish-sticks, strawberry-yogurt, apple-juice, corn-flakes, laundry-detergent]
  traveller: {ages: [20, 72], insurance: [travel], own: [sunscreen, insect-repellent, travel-adapter], likes: [trail-mix]}
  homeowner: {ages: [30, 75], insurance: [home], own: [smoke-alarm, potting-soil], likes: [light-bulbs, aa-batteries]}
  student:
    ages: [18, 27]
    insurance: [gadget, renters]
    own: [phone-charger, earbuds]
    likes: [instant-noodles, frozen-pizza, cola, beer, instant-coffee]
  driver: {ages: [23, 76], insurance: [car], own: [windshield-fluid, motor-oil], likes: [still-water]}
  athlete:
    ages: [19, 55]
    insurance: [bike, accident]
    own: [inner-tube, sports-drink, protein-bars]
    likes: [bandages, chicken-breast, quinoa]
  senior:
    ages: [62, 84]
    insurance: [senior-care]
    own: [reading-glasses]
    likes: [vitamin-d, chicken-soup, porridge-oats, black-tea, crackers]
  sweet_tooth:
    ages: [18, 70]
    insurance: [dental]
    likes: [milk-chocolate, cookies, gummy-bears, vanilla-ice-cream, dental-floss, mouthwash]
  plant_based:
    ages: [19, 55]
    insurance: [renters, travel]
    likes: [oat-milk, soy-milk, almond-milk, tofu, hummus, veggie-burgers, red-lentils, avocados]
  home_cook:
    ages: [26, 70]
    insurance: [family-health, home]
    likes: [bok-choy, ginger, scallions, garlic, pork-belly, soy-sauce, shrimp, dumplings, olive-oil]

# The second often follows the first into a basket.
pairs:
  spaghetti: marinara-sauce
  penne: pesto
  tortilla-chips: salsa
  bagels: cream-cheese
  veggie-burgers: burger-buns
  curry-paste: coconut-milk
  dumplings: black-vinegar
  diapers: baby-wipes
  granola: greek-yogurt
  french-fries: ketchup
  peanut-butter: strawberry-jam
  flour: sugar
  salmon: lemons
  dish-soap: sponges
