# Phrases that show what a message is getting at. Lists are split by commas, and the longest phrase wins.

# Speech has no question mark. These open a question at the start of a sentence.
opens_question: >-
  is, are, was, does, did, has, will it, will they, will that, would it, would that, can it, can they, can i use,
  can i freeze, can i keep, can i store, can i cook, can i eat, can i wash, do they, do these, do those, isn't, aren't,
  doesn't, am i, any idea, tell me, would the, will the, can the, do the, could the, would my, will my
ends_question: "?"

# Unlike a bare "how much", these can only ask a price.
cost: how much is, how much are, how much for, price, prices, cost, costs
stock: >-
  do you sell, do you have, do you stock, do you carry, have you got, in stock, out of stock, sold out, any left,
  in at the moment, in right now, in today, available, back in, do you still have, you got any
range: >-
  what do you sell, what do you have, what do you stock, what else do you sell, what else do you have, what have you got,
  what can i buy, what products, what kind of things, what sort of things, your range, what you sell, what you have
deal: >-
  on offer, on sale, discount, discounted, discounts, deal, deals, promotion, promotions, special offer, specials,
  on special, on promo, reduced, marked down, bargain, bargains, offers
# The end of a deal.
until: >-
  until when, till when, when does the offer, when does that offer, when does the deal, when does that deal, when does it end,
  when does that end, when does the sale, offer last, deal last, sale last, offer end, deal end, sale end, offer run, deal run
size: >-
  how big, how large, how heavy, what size, what sizes, which size, which sizes, pack size, come in a, comes in a, many in a,
  many are in a, many per, in a box, in a pack, in a packet, in each, it weigh, they weigh, it hold, capacity, weight of
cheapest: >-
  cheap, cheaper, cheapest, least expensive, less expensive, more expensive, most expensive, dearer, value, costs less,
  pricier, dearest, cost less, cost more, costs more
comparison: than, versus, vs, difference, differences, differ, compare, compared
no_offers: >-
  stop suggesting, stop offering, stop recommending, don't suggest, do not suggest, don't offer me, do not offer me,
  no more suggestions, no more offers, no more recommendations, no suggestions, stop the suggestions, stop upselling,
  turn off suggestions, turn off offers, turn off recommendations, turn suggestions off, no recommendations
safety: >-
  safe, ok for, okay for, alright for, all right for, fine for, suitable, can he have, can she have, can he eat, can she eat,
  i eat
total: >-
  total, altogether, all that, all of that, all together, so far, come to, comes to, add up to, everything,
  will that be, would that be, do i owe, the lot, it all, that all be, all of it, whole lot, all this, all these,
  my shopping
# An order that holds one of these is put to the shopper before it is carried out.
condition: if, unless, as long as, provided
# After a question on what a product holds, "and peanuts?" asks of the same product.
allergens: peanuts, nuts, tree nuts, gluten, wheat, dairy, milk, eggs, soy, sesame, fish, shellfish, celery, mustard

# Listed so that a shorter phrase inside them does not count.
nothing: >-
  if not, if it's not, if it is not, if it isn't, if they're not, if they are not, if they aren't, if you can,
  if you could, if you would, if you don't mind, if you please, if possible, if that's ok, if that's okay, if i haven't,
  if i didn't, wondering if, wonder if, great if, is it possible to, would it be possible to, why not?, ok?, okay?,
  please?, rather than, other than, more than, less than
