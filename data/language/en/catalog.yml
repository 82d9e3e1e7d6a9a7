# How English shoppers talk about products. Lists are split by commas; nouns are singular.

# Endings that are dropped so that singular and plural meet. The first that fits applies.
stems:
  - ['^(loa|lea|hal|cal|scar|shel)ves$', '\1f']
  - ['^knives$', knife]
  - ['(?<=..)(ies|ie|y)$', i]
  - ['(?<=.)(ss|sh|ch|x|zz|..o)es$', '\1']
  - ['(?<=..[^s])s$', '']
  - ['(?<=.)(ch|..o)e$', '\1']
plurals: s
spellings: {"&": and, "+": and, "/": or, n: and, w: with, yoghurt: yogurt, chilli: chili, chile: chili, doughnut: donut,
  whiskey: whisky, soya: soy, wholemeal: wholewheat, skimmed: skim, catsup: ketchup, veg: vegetable, veggie: vegetable,
  choc: chocolate, insure: insurance, insured: insurance, mayo: mayonnaise, flavour: flavor, colour: color, grey: gray, filet: fillet, tinned: canned,
  decaffeinated: decaf, frzn: frozen, humous: hummus, houmous: hummus, pitta: pita, kimchee: kimchi, litre: liter}

# Words of the sentence around a name. Next to a name, they do not change what it means.
grammar: >-
  a, about, above, actually, after, again, against, ago, ah, all, almost, alone, along, already, alright, also, although,
  altogether, always, am, an, and, another, any, anybody, anymore, anyone, anything, anyway, anywhere, apart, are, arent,
  around, as, aside, at, away, back, be, because, been, before, being, below, besides, between, both, btw, but, by, bye, can,
  cannot, cant, cheers, could, couldnt, currently, definitely, did, didnt, do, does, doesnt, doing, done, dont, down, during,
  each, eh, either, else, enough, er, erm, etc, even, ever, every, everything, exactly, except, extra, far, few, first, for,
  from, gonna, gotta, had, has, hasnt, have, havent, having, he, hello, her, here, hes, hey, hi, him, his, hm, hmm, how,
  however, hows, i, id, if, ill, im, in, inside, instead, into, is, isnt, it, its, itself, ive, just, kindly, last, later,
  least, less, lets, like, lot, lots, many, may, maybe, me, might, mine, more, most, much, must, my, myself, nah, neither,
  never, next, no, none, nope, nor, normally, not, nothing, now, of, off, often, oh, ok, okay, on, once, one, ones, only,
  onto, oops, or, other, our, ours, out, outside, over, own, per, perhaps, please, pls, plus, plz, pretty, probably, quite,
  rather, really, regarding, right, roughly, safely, same, second, several, shall, she, shes, should, shouldnt, since, so,
  some, someone, something, sometimes, soon, sorry, still, such, sure, than, thank, thanks, that, thats, the, their, them,
  then, there, theres, these, they, theyre, third, this, those, though, through, thx, till, to, today, together, tomorrow,
  tonight, too, twice, u, uh, um, umm, under, until, up, ur, us, usually, versus, very, vs, wanna, was, wasnt, we, well,
  were, weve, what, whatever, whats, when, where, wheres, whether, which, while, who, why, will, with, within, without,
  wont, would, wouldnt, x, ya, yeah, yep, yes, yesterday, yet, you, your, yours, yup,
  ad, add, added, adding, append, ask, asked, asking, bake, baking, become, boil, boiling, bought, break, bring, broke, broken,
  buy, buying, call, came, cancel, care, carry, change, charge, check, choose, chuck, clear, come, compare, compared,
  contain, contained, containing, cook, cooking, cost, costing, cover, covered, cross, defrost, delete, deliver,
  describe, die, died, discard, ditch, drop, eat, eaten, eating, enjoy, erase, expire, expired, fancy, feed, fetch, find, finish,
  finished, fit, forget, forgot, freeze, fry, gave, get, getting, gimme, give, go, goes, going, gone, got, grab, guess,
  hang, hate, heat, help, hold, include, included, including, jot, keep, keeping, kept, know, lasts, leave, left, let, look,
  looking, lose, love, made, make, making, mean, meant, mind, miss, need, needed, note, offer, open, opened, order,
  ordered, pair, paired, pay, pick, place, pop, prefer, prepare, purchase, put, putting, ran, recommend, reduce,
  reduced, refrigerate, reheat, remember, remind, remove, reorder, replace, restock, run, running, said, save, say, scrap, scratch, see, seem,
  sell, selling, serve, set, shop, shopping, show, skip, sold, spoil, stay, steam, stick, stock, stocked, stop, store, stored,
  storing, strike, substitute, suggest, suit, swap, switch, take, taste, tell, thaw, think, throw, tick, toss, try, turn,
  undo, update, use, used, using, wait, want, wanted, weigh, wish, wonder, wondering, work, write,
  aisle, allergen, allergic, allergy, alternative, amount, availability, available, bad, basket, better, brand,
  calorie, carb, carbohydrate, cart, cheaper, cheapest, content, couple, date, day, deal, detail, difference, dinner, discount,
  discounted, dozen, expensive, expiry, fact, fine, freezer, fridge, grocery, half, healthier, healthy, home, hour,
  info, information, ingredient, instruction, intolerance, intolerant, item, kcal, kind, label, life, list, long, low,
  lunch, minute, moment, money, month, nutrition, nutritional, option, piece, point, price, priced, pricey, pricing, product, promo,
  promotion, quantity, quarter, recipe, replacement, safe, sale, serving, shelf, size, sized, sort, special, stuff,
  suitable, storage, thing, time, total, trolley, type, value, variety, version, way, week, weekend, weight, worth, year,
  son, daughter, kid, child, children, wife, husband, mum, mom, mother, dad, father, friend, morning, afternoon, evening, night, sign,
  two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, fifteen, twenty, thirty, fifty, hundred,
  kilo, kg, kilogram, gram, liter, pound, lb, ounce, oz, pint, gallon,
  battery life, capacity, dimension, expiration, guarantee, height, length, material, warranty, wattage, width,
  certified, completely, considered, entirely, fully, generally, naturally, similar, strictly, totally, truly, typically

# Adjectives that pick among products where they can, and otherwise mean nothing.
neutral: >-
  basic, best, big, bigger, biggest, cheap, cold, cooked, current, decent, delicious, favorite, favourite, fresh, good, great, huge, large,
  larger, largest, leftover, little, loose, lovely, medium, new, nice, normal, ordinary, plain, raw, regular, ripe, single, small,
  smaller, smallest, standard, tasty, tiny, uncooked, unopened, usual

# Adjectives that do change the product (frozen peas are not peas), but name none by themselves.
qualities: >-
  black, blue, boneless, brown, canned, creamy, dark, decaf, diet, dried, dry, fat, fluid, free, frozen, gluten, gold, gray, green,
  ground, halal, hard, hot, instant, kosher, lactose, lean, light, mild, mixed, natural, organic, pink, premium, protein, purple, red,
  refrigerated, roasted, salted, semi, silver, skim, skinless, sliced, smoked, soft, sour, sparkling, spicy, sweet, sweetened, unsalted,
  unsweetened, vegan, vegetarian, white, whole, yellow, free range, barista, classic, edition, high, lite, max, original, pro, zero
# The kind that is offered first, where nothing else decides.
usual: fluid, fresh, granulated, plain, raw, regular, salted, table, white, whole

# These are asked about more often than asked for, so one finds only a product that it heads.
nutrients: caffeine, calcium, cholesterol, fiber, fibre, iron, magnesium, omega, potassium, sodium, zinc

containers: >-
  bag, bar, bit, block, bottle, bowl, box, bunch, bundle, carton, case, container, crate, cup, glass, head, jar, jug, loaf, pack,
  package, packet, pot, pouch, punnet, roll, sack, slice, tin, tray, tub, tube

# Merchandise. Before one of these a name means something else (apple pie), and one of these is not found by a name
# that merely starts with it (salt, in salt and vinegar crisps). The four lists after this one count too.
goods: >-
  anchovy, apron, artichoke, arugula, asparagus, aubergine, bacon, bagel, baguette, barley, battery, beef, beet, beetroot, bike,
  blanket, bleach, blender, book, boot, brandy, broccoli, brush, bulb, burrito, cabbage, camera, candle, caviar, celery, chair,
  champagne, charger, chickpea, cigarette, cilantro, clam, cleaner, coat, cod, cola, computer, conditioner, coriander,
  courgette, couscous, crab, croissant, cucumber, deodorant, descaler, detergent, diaper, dispenser, dress, duck, egg, eggplant, filter,
  flower, food, fork, formula, frother, gin, goat, goose, grater, grinder, gum, haddock, ham, hat, holder, hummus, jacket, kale,
  kettle, knife, lamb, lamp, laptop, lard, leek, lentil, lettuce, lighter, litter, lobster, lotion, machine, maker, margarine,
  marmalade, mayonnaise, meat, mug, mussel, napkin, nappy, okra, opener, oven, oyster, pan, paper, parsley, parsnip, pea,
  peeler, pen, perfume, phone, pillow, plant, plate, pork, prawn, press, quinoa, rabbit, radish, razor, rum, salami,
  salt, sardine, scallop, scissors, shampoo, shirt, shoe, shrimp, soap, sock, spaghetti, spinach, sponge, spoon, squid, sushi, table,
  television, timer, tissue, toast, toaster, tobacco, tofu, toothbrush, toothpaste, tortilla, towel, toy, treat, trout, truffle,
  dates, fries, turnip, tv, umbrella, veal, venison, vitamin, vodka, watch, whisky, wipe, yam, yeast, zucchini, cooker, scrub, wash, spray,
  spice, squash,
  allspice, aniseed, baklava, biryani, bisque, bran, brie, brioche, brisket, buckwheat, bulgur, calzone, camembert, cantaloupe,
  caper, cardamom, casserole, chard, chestnut, chive, chorizo, chowder, ciabatta, clementine, cobbler, coleslaw, compote,
  cordial, crepe, croquette, crouton, crumpet, cumin, cupcake, currant, damson, dill, eclair, edamame, elderflower, enchilada,
  essence, fajita, falafel, fennel, feta, flan, flapjack, focaccia, frittata, fritter, frosting, fudge, gateau, gelato, ghee,
  gnocchi, gooseberry, gouda, guacamole, guava, halibut, halloumi, herring, horseradish, jerky, kebab, kefir, kimchi, kombucha,
  lasagna, lasagne, latte, lavender, lemongrass, licorice, liquorice, lollipop, lychee, macadamia, macaroni, macaroon, mackerel,
  mandarin, marinade, marshmallow, marzipan, mascarpone, matcha, meatball, meatloaf, meringue, millet, miso, mozzarella, muesli,
  naan, nectarine, nougat, nutmeg, octopus, omelette, oregano, paella, papaya, paprika, parmesan, passata, pasty, pate,
  pepperoni, peppermint, pesto, pita, polenta, popcorn, porridge, pretzel, prosciutto, prune, quiche, quince, ramen, ravioli,
  relish, rhubarb, ricotta, risotto, rosemary, saffron, sage, salsa, samosa, sauerkraut, scone, seaweed, shallot, shortbread,
  souffle, strudel, sultana, sundae, taco, tahini, tangerine, tarragon, tempeh, tequila, thyme, tilapia, tiramisu, toffee,
  tortellini, trifle, turmeric, turnover, wafer, wasabi, watercress
# A flavour followed by a base is one name, even where the shop sells both: chocolate milk, rice pudding.
flavours: >-
  almond, apple, apricot, avocado, banana, basil, bean, beef, berry, blackberry, blueberry, butter, caramel, carrot, cashew, cauliflower, cheese,
  cherry, chicken, chili, chocolate, cinnamon, cocoa, coconut, coffee, corn, cranberry, cream, curry, fig, fish, fruit, garlic,
  ginger, granola, grape, grapefruit, hazelnut, honey, kiwi, lemon, lime, mango, maple, melon, mint, mushroom, mustard, nut, oat, olive,
  onion, orange, pasta, peach, peanut, pear, pecan, pepper, pineapple, pistachio, pizza, plum, pomegranate, pork, potato, pumpkin,
  raisin, raspberry, rice, salmon, sesame, soy, strawberry, sugar, tomato, tuna, turkey, vanilla, vegetable, walnut, watermelon,
  wheat, wine, barley, rye, spelt
bases: >-
  beer, biscuit, bread, brownie, bun, butter, cake, candy, cereal, cheese, cheesecake, chip, cider, cookie, cracker,
  cream, creamer, crisp, crumb, custard, donut, dough, drink, flour, ice, jam, jelly, juice, ketchup, lemonade, liqueur,
  milk, milkshake, mousse, muffin, noodle, oil, pancake, pastry, pickle, pudding, sausage, seed, shake, smoothie, soda,
  sorbet, spread, starch, syrup, tart, tea, vinegar, waffle, water, wine, wrap, yogurt
# Bases that make one name with any noun before them: oyster sauce.
dishes: >-
  broth, burger, chutney, crumble, curd, dip, dressing, dumpling, extract, gravy, mix, nugget, paste, pie, powder,
  puree, salad, sandwich, sauce, seasoning, soup, stew
# Bases that go by the word before them alone: a cheddar is a cheese, while a quince is no jam.
known_by_variety: beer, biscuit, bread, candy, cereal, cheese, cookie, cracker, noodle, sausage, soda, tea, wine
# A form leaves the product what it was: salmon fillets are salmon.
forms: >-
  bag, block, breast, bulb, bunch, can, capsule, carton, chunk, clove, cube, cutlet, drumstick, fillet, floret, granule, leaf, leg,
  loin, mince, pack, package, packet, pod, pouch, punnet, rasher, sack, shank, shoulder, slice, tablet, tenderloin,
  thigh, tub
# These are forms only after a meat or a word of the next list: coffee beans are coffee, but butter beans are not butter.
shapes: bar, bean, chop, flake, loaf, rib, roast, steak, wing
in_any_shape: bread, candy, chocolate, cod, coffee, fish, salmon, salt, soap, tuna
# A cut that follows a meat is what the thing is, wherever it stands: "Pork, cured, bacon".
meats: beef, bison, chicken, duck, goat, goose, lamb, pork, rabbit, turkey, veal, venison
cuts: bacon, breast, chop, drumstick, ham, leg, rib, roast, shank, steak, tenderloin, thigh, wing
# What comes before one of these is what it is for: printer ink is no printer.
accessories: >-
  accessory, adapter, babyfood, battery, blade, brush, cable, cartridge, case, charger, cleaner, cover, filter, food, holder, ink, kit, lead, lid,
  liner, mat, paper, part, polish, protector, rack, refill, remover, stand, strap, string, toy, treat
# Before a comma, these only sort a list: "Nuts, almonds" are almonds, but "Cookies, butter" are not butter.
groups: >-
  alcoholic beverage, berry, beverage, candy, cereal, crustacean, fish, fruit, game meat, herb, melon, mollusk, nut, seafood, seed, shellfish, snack,
  spice, squash, vegetable
# Names that are not a kind of their last word.
compounds: >-
  almond butter, baking soda, body butter, cocoa butter, coconut milk, coconut water, cocoa bean, coffee bean, corn flake, cotton candy,
  cream cheese, dog biscuit, easter egg, chocolate egg, face cream, ginger beer, hand cream, hot chocolate, hot dog, ice cream, jelly bean, nut butter,
  peanut butter, root beer, salad cream, shaving cream, sun cream, sweet potato, toilet paper, tonic water, vanilla bean, baby oil,
  engine oil, motor oil, bath salt, dishwasher salt, egg roll, spring roll, sausage roll, toilet roll, chicken stock, beef stock,
  dishwasher tablet, dr pepper, mac and cheese, macaroni and cheese, fish and chip, half and half

# Names for one thing, tried when the shop does not use the shopper's. Those of other languages join by a shared name.
same: >-
  aubergine=eggplant, courgette=zucchini, coriander=cilantro, rocket=arugula, prawn=shrimp, nappy=diaper, crisp=chip=potato chip,
  biscuit=cookie, sweet=candy, beetroot=beet, spring onion=scallion=green onion, chickpea=garbanzo bean, beef mince=minced beef=ground beef,
  toilet paper=toilet roll=loo roll=toilet tissue, soda=soft drink=fizzy drink, oatmeal=oat=porridge, oj=orange juice, coke=cola,
  kitchen roll=paper towel, washing up liquid=dish soap, full fat milk=whole milk=full cream milk, corn=sweetcorn=corn on the cob,
  hot dog=frankfurter, bell pepper=sweet pepper=capsicum, unsalted=without salt, heavy cream=double cream, soy milk=soymilk,
  powdered sugar=icing sugar=confectioners sugar, plain flour=all purpose flour, cornflour=cornstarch, swede=rutabaga,
  bin bag=trash bag=garbage bag, cling film=plastic wrap, tin foil=aluminum foil=aluminium foil, skim=nonfat=fat free,
  kiwi=kiwi fruit=kiwifruit, mac and cheese=macaroni and cheese=macaroni cheese

# What speech recognition writes for a product. None of these may be merchandise itself, as a flower is.
dictated: >-
  serial=cereal, stake=steak, stakes=steaks, leak=leek, leaks=leeks, pairs=pears, tuner=tuna, bury=berry, carats=carrots,
  muscles=mussels, chilly=chili, plumbs=plums, bred=bread, whine=wine, double a=aa, triple a=aaa
before_product: add, buy, some, of, sell, much is, much are, much is the, much are the

# In a name, what follows one of these is not the thing itself: tuna in olive oil.
prepositions: for, from, in, with, without
conjunctions: and, or
alternatives: or
# The word after, or before, one of these is absent from the product.
deny_next: no, non, not, without, no added, without added
deny_last: free
titles: dr, mr, mrs, st  # the full stop after one is no break
# Nobody need say these words of a name. Other grammar words are nouns there: egg substitute, fruit basket.
fillers: all, etc, extra, good, item, made, only, other, piece, product, size, to, type, x
articles: a, an, any, my, our, some, that, the, these, this, those, your
# After these the name is the subject of a question, so the next word may be a verb: does the kettle whistle?
before_subject: are, arent, can, could, did, do, does, doesnt, if, is, isnt, must, my, should, was, were, whether, will, wont, would
# These ask for a thing by name, so every word beside them belongs to the name: how much is a kettle whistle?
before_object: much is, much are, much was, much were, much does, much do, what is, what are, where is, where are, is there, are there
after_object: cost, price, available, in stock, out of stock, sold out, on offer, on sale, please
# All that stands between a subject and one of these is its name: is the apple danish vegan?
predicates: contain, expire, have, healthy, keep, need, suitable, halal, kosher, vegan, vegetarian, gluten free, dairy free, nut free
# After a subject, one of these is its part and no other product: does the speaker battery last?
parts: battery, blade, cable, cord, filter, handle, hood, lid, plug, screen, strap, zip, zipper
# One thing is asked about after these, so two names in a row are one: how much is ham salad?
before_one: much is, much are, sell, stock, you have, price of, cost of, calories in, store, cook, freeze
# A name beside these is not what the question is about.
before_aside: >-
  allergic to, allergy to, contain, containing, free from, free of, good for, good in, good with, intolerant to, is it, are they, does it, do they, made from,
  made of, made with, it have, they have, traces of, well for, safe for, suitable for, it cover, that cover, insurance cover,
  high in, low in, rich in, source of, has more, has less
after_aside: allergy, free, intolerance, intolerant, in it, in them, in that
having: have, has, got, has got  # between two names: does the bread have eggs
before_content: how much, how many, there, any  # with one of the next: how much sugar is in it
after_content: in, is in, are in, is there in, does, content
in_stock: in stock, in store, in the shop, in the store, in my, in your
partitive: of
negations: not, instead of, rather than

insurance: insurance, cover, coverage, policy, plan, protection
# What is insured, in the words of a shopper who does not know the product's name.
insured: >-
  pet=dog=cat=puppy=kitten=vet, travel=trip=holiday=vacation=abroad=overseas=flight, home=house=flat=apartment=contents=household,
  car=motor=auto=vehicle=driving, health=medical=hospital, dental=dentist=teeth=tooth, phone=mobile=smartphone=gadget, bike=bicycle=cycling,
  renter=tenant=renting, accident=injury
smallest: small, smaller, smallest, little, tiny, mini
largest: big, bigger, biggest, large, larger, largest, huge, jumbo
middle: medium, middle
cheapest: cheap, cheaper, cheapest, least expensive, less expensive
dearest: expensive, dearer, dearest, pricier

# Sizes: each unit in grams, millilitres or pieces. Shops write OZ for fluid ounces too, so both count as weight.
units:
  g: {"g, gr, gram, grams, gramme, grammes": 1, "kg, kgs, kilo, kilos, kilogram, kilograms": 1000, "mg": 0.001,
    "oz, ounce, ounces, fl oz, floz": 28.35, "lb, lbs, pound, pounds": 453.6}
  ml: {"ml, millilitre, millilitres, milliliter, milliliters": 1, "cl": 10, "l, lt, ltr, litre, litres, liter, liters": 1000,
    "pt, pint, pints": 473.2, "qt, quart, quarts": 946.4, "ga, gal, gallon, gallons": 3785.4}
  count: {"ct, count, pk, pack, pcs": 1, "dz": 12}
counted: of  # "box of 12"
# How a size is put in a reply.
size_wording:
  - ['^(?:each|ea)$', '']
