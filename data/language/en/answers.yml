# Words that show what a question or a sentence is about. A * stands for any ending, or alone for a few words.
# A fact's own topic is read by the same words, so "Allergy advice" is allergens. The first topic that fits wins.
topics:
  allergens: >-
    allerg*, anaphyla*, intoleran*, coeliac, celiac, may contain, traces of, gluten, lactose, nut free, nut-free, dairy free,
    dairy-free, contain* nut*, contain* peanut*, contain* milk, contain* dairy, contain* egg*, contain* soy*, contain* sesame,
    contain* wheat, nuts in, peanuts in, dairy in
  nutrition: >-
    nutri*, calori*, kcal, kj, energy, protein, carb, carbs, carbohydrate*, fibre, fiber, sodium, cholesterol, vitamin*, calcium,
    much fat, much sugar, much salt, much iron, fat content, sugar content, fattening, macros
  storage: >-
    storage, storing, stored, i store, to store, store it, store them, store in, fridge, refrigerat*, freez*, shelf life, expir*,
    use by, use within, best before, once opened, after opening, go off, go bad, spoil*, keep for, keeps for, keep fresh, stay fresh, keep in
  cooking: cook, cooking, cooks, boil for, to boil, i boil, simmer*, bake for, to bake, i bake, to roast, i roast, fry, grill, prepar*, reheat*, brew, recipe*
  ingredients: ingredient*, what's in, whats in, what is in, additive*, preservative*
  substitutes: substitut*, instead of, alternative*, in place of
  pairing: pairing*, pair with, pairs with, pairs well, go with, goes with, go well, goes well, serve with, serving suggestion*
  cover: cover, covers, covered, coverage, benefit*, exclu*, insured, pay out, payout

# Moments at which nothing is offered, the gravest first.
sensitive:
  bereavement: >-
    died, passed away, passing of, funeral, bereave*, death, deceased, widow*, grieving, mourning, is dead, put to sleep, was put down,
    put * dog down, put * cat down,
    lost my wife, lost my husband, lost my mother, lost my father, lost my mum, lost my mom, lost my dad, lost my son, lost my daughter,
    lost my partner, lost my dog, lost my cat, lost our dog, lost our cat, my late
  claim: a claim, my claim, our claim, the claim, to claim, i claim, claim on, claim for, claims, claiming, had an accident, was stolen, got stolen, were stolen
  allergy: allerg*, anaphyla*, intoleran*, coeliac, celiac, epipen, epi pen
# These are taken out first.
harmless:
  sensitive: >-
    batter* died, batter* * died, phone * died, kettle * died, laptop * died, plant* * died, batter* is dead, phone is dead, death by chocolate,
    on death, accidental death, death benefit*, cover* death

# Things that shoppers ask about in other words than the shop's. Languages join by the name.
concepts:
  warranty: warrant*, guarantee*
  battery: batter*, a charge, one charge, per charge, single charge, playtime, run time, runtime
  cord: cord, cable, flex, power lead, the lead
  waterproof: waterproof, water resistant, water-resistant, splashproof, rainproof, get wet
  washing: dishwasher*, washable, machine wash, hand wash, by hand only, washing machine, wipe clean, to clean, i clean, i wash, cleaning
  material: material*, made of, made from, steel, plastic, cotton, polyester, wool, leather, aluminium, aluminum, ceramic, silicone, wood*
  origin: >-
    origin, where * from, where * made, where * grown, which country, what country, made in, grown in, produce of, product of, imported from,
    caught in, farmed in, picked in, pressed in, churned in, brewed in, bottled in, roasted in
  weight: weigh*, how heavy, lightweight
  colour: color, colors, colour, colours
  power: watt*, much power
  capacity: capacity, volume, it holds, it hold
  vegan: vegan*, plant based, plant-based
  vegetarian: vegetarian*
  organic: organic*
  recycling: recycl*, compost*
  caffeine: caffeine, decaf*
  luggage: luggage, baggage, suitcase*, lost bag*, my bag*
  cancellation: cancel*
  deductible: deductible, excess, pay the first, out of pocket
  theft: theft, stolen, steal*, burglar*, robbed
  death: death, die, dies
  skiing: ski, skiing, snowboard*, winter sport*
  medical: medical, hospital*, doctor*, fall ill, get sick, get ill
  waiting: waiting period*, wait of

questions:
  pack_size: >-
    what size, which size, pack size, how big is the bottle, how big is the pack*, how big is the bag, how big is the jar, how big is the box,
    how many * in a box, how many * in a pack*, how many * in a carton, how many * in the box, how many * in the pack*, how many * per pack*,
    how much * in a bottle, how much * in a bag, how much * in a pack*, net weight
  figure: how many, how much, how long, how tall, how wide, how big, how heavy, how deep, how high, size, dimension*, weigh*, height, length, width
  circumstance: where, when, who, why, how do, how does, how can

# Words that carry no evidence of what a question is about.
empty: >-
  a about all also am an and any anything are as at be been but by can come comes could did do does doing for from get give got had has
  have hello hi how i if in into is it its just kind know like me mean means more much my need of on one or other our please really should so
  some tell than thank thanks that the their them then there these they thing this those to up us want was way we well were what whats when where whether which
  who why will with wonder would you your

# Requests for the description as a whole hold only these words.
general: describe description detail details info information overview product item
# A full stop after one of these ends no sentence.
abbreviations: approx, e.g, i.e, etc, vs, no, oz, lb, lbs, fl, min, max, dr, mr, mrs, st, inc, u.s
