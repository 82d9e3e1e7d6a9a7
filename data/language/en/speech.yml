# How signs are read aloud, and what a transcriber writes by mistake.

misheard_numbers: {to: 2, too: 2, for: 4, ate: 8, won: 1}
misheard_add: at

# After a figure.
units: {kg: kilos, g: grams, mg: milligrams, l: litres, ml: millilitres, cm: centimetres, mm: millimetres, kcal: calories,
  oz: ounces, lb: pounds, ct: count, w: watts, °C: degrees Celsius, °F: degrees Fahrenheit, "%": percent}

# Patterns and what replaces them, in order.
patterns:
  - ['(?<![\d.,])(1 (?:kilo|gram|litre|ounce|pound))s', '\1']
  - ['(?<=\d) ?[-–] ?(?=\d)', ' to ']
  - ['(?<=\d)/(?=\d\b)', ' over ']
  - ['/(?= ?(\d|kg\b))', ' per ']
  - ['/', ' or ']
  - ['&', ' and ']
  - ['\+', ' plus ']
  - ['×', ' times ']
  - ['<(?= ?\d)', ' under ']
  - ['>(?= ?\d)', ' over ']
  - ['°', ' degrees ']
