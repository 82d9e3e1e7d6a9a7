# The words around the things that a shopper names. Rasa's intent says what kind of request a message is;
# these say which thing is to be added, left out or corrected. Lists are split by commas, and the longest phrase wins.

# Verbs. `add` can only mean the list; `want` may be a mere remark.
add: >-
  add, ad, adding, put, putting, jot, jot down, note, note down, make a note of, write, write down, stick, pop, chuck,
  throw in, throw on, toss in, include, append, don't forget, do not forget, don't let me forget, remind me to buy,
  remind me to get, remember, remember to buy, remember to get, put back, add back, restore, remind me to pick up,
  remind me to grab, remind me we need, remind me i need, slap, bung, whack, shove, not forget, mustn't forget,
  can't forget, shouldn't forget, don't miss, don't leave out, scribble, scribble down, don't let me leave without
want: >-
  need, needs, want, wanna, would like, i'd like, we'd like, buy, get, grab, fetch, bring, order, reorder, restock,
  purchase, pick up, give me, gimme, i'll take, i will take, we'll take, i'll have, i will have, we'll have, can i have,
  could i have, may i have, let me have, let's have, go with, go for, could do with, could use, out of, low on,
  short on, short of, run out, ran out, have no, got no, is needed, are needed, stock up on, have no more,
  there's no more, there is no more, used up, finished the, don't have any, do not have any, haven't got any,
  there's no, there is no, there are no
remove: >-
  remove, removed, removing, delete, deleted, drop, ditch, scrap, scratch, strike, erase, cancel, clear, wipe, empty,
  forget, forget about, get rid of, lose, nix, skip, cross, take away, take out, take off, tick off, cross out,
  check off, leave out, leave off, no longer need, no longer want, no need for, no more, never mind the, subtract,
  minus, changed my mind about, don't bother with, do without
"off": off, off of, out of my, out of the, from my list, from the list, from my shopping list, from the shopping list
take: take, knock  # what it means depends on what follows: take the eggs off
change: change, make, set, update, adjust, should be, correct it to
raise: bump, increase, raise
lower: reduce, decrease, lower, cut down
by: by  # after one of those two, it makes the amount a step
swap: swap, switch, replace, exchange, substitute, trade
keep: keep, leave, still need, still want
have: >-
  already have, already got, already bought, have enough, got enough, have plenty, got plenty, i have, we have, i've got,
  we've got, i got, bought, picked up

# Negation and second thoughts.
not: >-
  not, don't, do not, never, won't, will not, without, nor, neither, no need to, shouldn't, didn't, did not, doesn't,
  none, none of
"no": no, nope, nah
except: except, except for, but not, but no, apart from, other than, besides, excluding
instead_of: instead of, rather than, in place of
instead: instead, rather
correction: >-
  no wait, wait no, i mean, i meant, i said, no sorry, sorry no, or rather, correction, wrong, wrong one, that's wrong,
  actually no, no actually, my mistake, my bad, wrong item, wrong thing, wrong size
hesitation: actually, sorry, wait, oops, hang on, hold on, on second thought, on second thoughts
retraction: scratch that, scrap that, strike that, forget that, forget it, cancel that, never mind, nevermind

more: more, another, extra, additional, an extra, an additional, plus one
fewer: fewer, less
also: too, also, as well
only: >-
  only, just, in total, altogether, in all, is plenty, is enough, will do, will be enough, would be enough,
  should be enough, is fine

# What parts a sentence.
and: >-
  and, plus, then, along with, together with, as well as, &, +, if not, if it's not, if it is not, if it isn't,
  if they're not, if they are not, if they aren't, otherwise
or: or  # it carries a negation on
but: but  # after "everything" it makes an exception
pause: "., ?, !, ;, :"  # and the comma
remark: >-
  because, cos, since, so that, i'm, i am, we're, we are, he, she, he's, she's, is, are, was, were, it's, if, unless,
  died, passed away, loves, love, likes, hates, hate, was going to buy, was going to get, was going to add
purpose: for, to make, to go with
enquiry: >-
  what, what's, which, why, when, where, who, how, did i, did you, did we, have i, have you, have we, do i, do we,
  do you, should i, shall i, should we, is there, are there, is it, does it, whether, want to know, like to know,
  need to know, hw, wat, wats, wot
price: >-
  how much, how much is, how much are, how much for, price, prices, price of, cost, costs, total, come to, comes to,
  add up to, set me back, sets me back, charge for, charging for, going for, run me, the damage
what_about: what about, how about, same for, the same for

list: >-
  list, lists, shopping list, grocery list, to do list, todo list, trolley, shopping cart, my shopping, my order,
  groceries, new list, make a list, make a new list, make a shopping list, make a new shopping list, on there,
  my basket, to basket, to the basket, in the basket, from the basket, shopping basket, my cart, to cart, the cart,
  read that back, read it back, read them back
# Places other than the list where things are put.
elsewhere: >-
  to my calendar, on my calendar, in my calendar, from my calendar, my playlist, the playlist, my contacts, my account,
  my favourites, my favorites, my alarm, an alarm, the alarm, in the fridge, in the freezer, in the oven,
  in the microwave, in the dishwasher, in the recipe, to the recipe, in the washing machine

# Ways to point at something already named. `this` may also stand before a name.
it: it, its, that one, this one, the same, same again, that's the one, insure him, insure her
this: that, this
them: them, they, those, these, all of them, their
both: both, both of them, both of those, the two of them
each: each, of each, apiece
all: >-
  everything, all, all items, every item, the lot, the rest, everything else, whole list, entire list, whole thing,
  start again, start over, start afresh
other: the other, the other one, other one
first: first, first one, the former, 1st, number one, whichever, either one, either is fine
second: second, second one, the latter, 2nd, number two
third: third, third one, 3rd, number three
last: last one, last item, last thing, the last

"yes": yes, yeah, yep, yup, sure, go ahead, go on, do it, please do, why not, confirm, no problem
okay: ok, okay, alright, all right, fine  # it may only acknowledge
hedge: maybe, perhaps, not sure, don't know, not yet, think about it, might

# Words that change nothing. Some are listed so that a shorter cue inside them does not count.
filler: >-
  the, some, any, my, our, me, us, of, to, on, onto, in, into, with, i, we, you, please, pls, plz, thanks, thank you,
  um, uh, er, erm, hmm, oh, hey, hi, hello, tact, alexa, kindly, can you, could you, would you, will you, for me,
  for us, for now, now, anyway, anymore, any more, again, down, up, item, items, a few, a little, a bit of, a lot of,
  make sure, not sure if, don't know if, why don't you, is it possible to, would it be possible to, do you mind,
  go ahead and, it is, have to, got to, one sec, one second, a second, a sec, a moment, a minute, one more thing,
  changed my mind, after all, no thanks, no thank you, asap, new, say, like, really, quickly, it take, it takes,
  is it ok to, is it okay to, is it safe to, there, so, well, great, cool, perfect, thx, u, just in case, first of all,
  while you're at it, x, ×, similar, something similar, too much, too many, too big, too small, too expensive, too dear,
  that's, shame, pity, ah, oh well, damn, wow, nice, lovely, brilliant, awesome, cheers, mate, as a note, ugh, argh,
  bother, blimey, gosh, dang, darn, drat, yay, ooh, aw, huh, lol, alas, rats, excellent, fab, hav, wud, cud, ur, ya,
  sum, all the same
