# How English shoppers say how much they want. Lists are split by commas.

numerals: {0: zero, 1: "one, a single", 2: "two, a couple, couple", 3: three, 4: four, 5: five, 6: six, 7: seven,
  8: eight, 9: nine, 10: ten, 11: eleven, 12: twelve, 13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen,
  17: seventeen, 18: eighteen, 19: nineteen, 20: twenty, 30: thirty, 40: forty, 50: fifty, 60: sixty, 70: seventy,
  80: eighty, 90: ninety, 100: "hundred, a hundred", 1000: "thousand, a thousand"}
article: a, an
half: half, half a, half an, half of a
quarter: quarter, quarter of a, quarters of a
and_a_half: and a half
point: point
opening_point: point  # it needs no zero before it
link: and  # two hundred and fifty
dozen: dozen, dozens, doz

units:
  - [1, kg, "kg, kgs, kilo, kilos, kilogram, kilograms, kilogramme, kilogrammes"]
  - [0.001, kg, "g, gram, grams, gramme, grammes"]
  - [0.45359237, kg, "lb, lbs, pound, pounds"]
  - [0.02834952, kg, "oz, ounce, ounces"]
  - [1, l, "l, litre, litres, liter, liters, ltr"]
  - [0.001, l, "ml, mil, mils, millilitre, millilitres, milliliter, milliliters"]
  - [0.568, l, "pint, pints"]
  - [3.785, l, "gallon, gallons"]

container: >-
  bag, bags, bar, bars, block, blocks, bottle, bottles, box, boxes, bunch, bunches, can, cans, carton, cartons, case,
  cases, crate, crates, head, heads, jar, jars, jug, jugs, loaf, loaves, lot of, lots of, pack, packs, package,
  packages, packet, packets, pair, pairs, pot, pots, pouch, pouches, punnet, punnets, roll, rolls, sack, sacks, tin,
  tins, tray, trays, tub, tubs, tube, tubes, x, ×
piece: piece, pieces, pcs
