# Turns The Complete Journey's product types into what a shopper would say.

# Whole names, by product type or by CATEGORY|TYPE, for best sellers that the rules below would get wrong.
names:
  FLUID MILK WHITE ONLY: Milk
  MISCELLANEOUS MILK: Specialty milk
  SOFT DRINKS 12/18&15PK CAN CAR: Soda cans
  SOFT DRINKS 20PK&24PK CAN CARB: Soda cans
  SOFT DRINKS 6PK/4PK CAN CARB (: Soda cans
  SFT DRNK 2 LITER BTL CARB INCL: Soda
  SFT DRNK SNGL SRV BTL CARB (EX: Soda
  SFT DRNK MLT-PK BTL CARB (EXCP: Soda multipack
  YOGURT NOT MULTI-PACKS: Yogurt
  BEERALEMALT LIQUORS: Beer
  SS ECONOMY ENTREES/DINNERS ALL: Frozen dinner
  FRZN SS PREMIUM ENTREES/DNRS/N: Premium frozen dinner
  FRZN SS PREMIUM ENTREES/DNRS/T: Premium frozen dinner
  FRZN MULTI SERVE ENTREES ALL: Family frozen dinner
  DAIRY CASE 100% PURE JUICE - O: Orange juice
  DAIRY CASE JUICE DRNK UNDER 10: Juice drink
  DAIRY CASE TEA WITH SUGAR OR S: Sweet tea
  APPLE JUICE & CIDER (OVER 50%: Apple juice
  ASEPTIC PACK JUICE AND DRINKS: Juice boxes
  MAINSTREAM WHEAT/MULTIGRAIN BR: Wheat bread
  FRZN BAGGED VEGETABLES - PLAIN: Frozen vegetables
  TORTILLA/NACHO CHIPS: Tortilla chips
  SGL SV/VEND MACH SNACKS CHIP/P: Snack-size chips
  TOILET TISSUE: Toilet paper
  PAPER TOWELS & HOLDERS: Paper towels
  FACIAL TISSUE & PAPER HANDKE: Facial tissues
  GARBAGE KITCHEN COMPACTOR BA: Garbage bags
  "RTS SOUP: CHUNKY/HOMESTYLE ET": Chunky soup
  RAMEN NOODLES/RAMEN CUPS: Ramen noodles
  POURABLE SALAD DRESSINGS: Salad dressing
  SEMI-SOLID SALAD DRESSING MAY: Mayonnaise
  MEXICAN SAUCESSALSAPICANTEE: Salsa
  IWS SINGLE CHEESE: Cheese singles
  NATURAL CHEESE EXACT WT CHUNKS: Cheese
  NATURAL CHEESE EXACT WT SLICES: Cheese slices
  "MARGARINE: TUBS AND BOWLS": Margarine
  ISOTONIC DRINKS SINGLE SERVE: Sports drink
  NON-CRBNTD DRNKING/MNERAL WATE: Water
  NON-CARB FLVRD DRNKNG/MNRL WAT: Flavored water
  "BEANS GREEN: FS/WHL/CUT": Canned green beans
  VARIETY BEANS - KIDNEY PINTO: Canned beans
  PREPARED BEANS - BAKED W/PORK: Baked beans
  "TOMATOES: STEWED/DICED/CRMD": Canned tomatoes
  SPAGHETTI DRY: Spaghetti
  MACARONI DRY: Macaroni
  NOODLES DRY: Noodles
  EGGS - X-LARGE: Extra large eggs
  CORN CHIPS: Corn chips
  SOUR CREAMS: Sour cream
  ORANGES NAVELS ALL: Navel oranges
  POTATOES SWEET&YAMS: Sweet potatoes
  FEM. HYGN.NAPKINS: Sanitary pads
  CARDS EVERYDAY: Greeting cards
  CANDY BAGS-CHOCOCLATE: Chocolate candy
  CANDY BAGS-NON CHOCOLATE: Candy
  CATSUP: Ketchup
  SALAD MUSTARD: Mustard
  PRESERVES JAM MARMALADE: Jam
  VEGETABLE/SALAD OIL: Vegetable oil
  "FLOUR: WHITE & SELF RISING": Flour
  BREAD:ITALIAN/FRENCH: French bread
  TRAY PACK/CHOC CHIP COOKIES: Chocolate chip cookies
  STICKS/ENROBED: Ice cream bars
  CAN CATFD GOURMET/SUP PREM (GR: Gourmet canned cat food
  CAN DOGFD GOURMET/SUPER PREM (: Gourmet canned dog food
  PLSTC CTLRYTBLCLTHSTTHPKSST: Plastic cutlery
  SW GDS:DONUTS: Donuts
  BEEF|PRIMAL: Ground beef
  BEEF|LEAN: Lean ground beef
  FROZEN PIZZA|SNACKS/APPETIZERS: Pizza snacks
  FROZEN PIZZA|SANDWICHES&HANDHELDS: Frozen sandwiches
  FROZEN PIZZA|PIZZA/ECONOMY: Frozen pizza
  FROZEN PIZZA|PIZZA/TRADITIONAL: Frozen pizza
  FROZEN PIZZA|PIZZA/PREMIUM: Premium frozen pizza

# Abbreviations and misspellings.
words: {
  asst: assorted, bg: bags, bkd: baked, bn: beans, brd: breaded, brkfst: breakfast, btl: bottle, btr: butter,
  chick: chicken, chix: chicken, choc: chocolate, chococlate: chocolate, cnd: canned, crkr: cracker, crystl: crystal,
  dnr: dinner, dnrs: dinners, drnk: drink, drnks: drinks, drsng: dressing, dsh: dishes, fd: food, fds: foods,
  fem: feminine, flv: flavored, flvrd: flavored, frd: fried, frz: frozen, frzn: frozen, gds: goods, grnd: ground,
  hbc: care, hygn: hygiene, misc: miscellaneous, mixs: mixes, mlk: milk, mw: microwave, mx: mix, mxs: mixes,
  pkg: packaged, pkgd: packaged, pkld: pickled, plstc: plastic, pnt: peanut, prem: premium, prep: prepared,
  pwdr: powder, pwdrs: powders, refrgratd: refrigerated, refrig: refrigerated, saus: sausage, sft: soft,
  sherbts: sherbets, sndwch: sandwich, sngl: single, snks: snacks, specilaty: specialty, sply: supplies, sprd: spread,
  srv: serve, stk: stick, sup: super, sw: sweet, sweetners: sweeteners, swt: sweet, tiss: tissue, trsh: trash,
  veg: vegetables, whl: whole, whlsm: wholesome, wtr: water,
}

# Patterns applied in order, to the type in lower case.
rewrites:
  '\b(mainstream|traditional|regular|enhanced|conventional|bulk|all other|other|all|miscellaneous|ration)\b': ''
  '^(meat|prepared food|dairy case)\b:?': ''
  '^can ': 'canned '
  '^([^:]+):\s*([^:]+)$': '\2 \1'
  '^([^-]+) - ([^-]+)$': '\2 \1'
  '^(apples|grapes|onions|oranges|peaches|pears|peas|peppers|plums|potatoes|tomatoes|carrots|corn|squash) (.+)': '\2 \1'
  '^[\s:/-]+|[\s:/-]+$|\s+(and|w|\w)$': ''

# What a category's products are, where their types do not say it ("premium", "links").
nouns:
  BACON: bacon
  BEEF: beef
  BREAKFAST SAUSAGE/SANDWICHES: sausage
  CAT LITTER: litter
  CHICKEN: chicken
  DINNER SAUSAGE: sausage
  HOT DOGS: hot dogs
  ICE CREAM/MILK/SHERBTS: ice cream
  LUNCHMEAT: lunch meat
  PASTA SAUCE: pasta sauce
  PORK: pork
  SALAD MIX: salad
  TURKEY: turkey

units: {
  OZ: oz, OZS: oz, LB: lb, LBS: lb, GA: gal, GAL: gal, QT: qt, PT: pt, L: L, LTR: L, ML: ml, CT: ct, PK: pack,
  DZ: dozen, FT: ft, SQ FT: sq ft,
}
