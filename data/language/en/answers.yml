# Words that show what a question or a sentence is about. A * stands for any ending.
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
    lost my wife, lost my husband, lost my mother, lost my father, lost my mum, lost my mom, lost my dad, lost my son, lost my daughter,
    lost my partner, my late
  claim: a claim, my claim, our claim, the claim, to claim, i claim, claim on, claim for, claims, claiming, had an accident, was stolen, got stolen, were stolen
  allergy: allerg*, anaphyla*, intoleran*, coeliac, celiac, epipen, epi pen

questions:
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
