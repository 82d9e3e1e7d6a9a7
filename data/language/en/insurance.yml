# The words that bear on an insurance. Lists are split by commas, and the longest phrase wins.

# Whom it is for. A number straight after one of these is an age, unless it is an animal's or a thing's.
someone_else: >-
  dad, father, mum, mom, mother, parents, son, daughter, kid, kids, child, children, wife, husband, partner, brother,
  sister, grandma, grandpa, grandad, granddad, grandmother, grandfather, gran, granny, nan, grandson, granddaughter,
  aunt, uncle, niece, nephew, friend, neighbour, neighbor, in law, in laws, boyfriend, girlfriend, fiance, fiancee,
  cousin, teenager, baby, mother's, father's, dad's, mum's, mom's, husband's, wife's, for him, for her, grandparents,
  spouse, for someone, for somebody, someone else, somebody else
that_person: for him, for her  # those of the last list that name nobody new
myself: >-
  for me, for myself, i'm, i am, my age is, i turned, i just turned, i'll be, what about me, about myself, and me
pet: dog, cat, puppy, kitten, pet, pets, rabbit, horse, dogs, cats, hamster, parrot, labrador, terrier, spaniel
property: car, van, bike, house, flat, phone is, laptop
before_age: is, he's, she's, they're, who's, aged, age, age of, turned, turning, turns, just turned, if you're
after_age: years old, year old, yrs old, yo, years of age
not_an_age: >-
  day, days, week, weeks, month, months, nights, dollars, pounds, euros, people, of, %, kg, miles, hours, minutes,
  weeks pregnant, months pregnant

# Asking for an agent in so many words. Anything less is met with "would you like a call?".
consent: >-
  call me, ring me, phone me, contact me, reach me, get in touch, get back to me, give me a call, give me a ring,
  call back, callback, can call, sign me up, sign us up, sign him up, sign her up, enrol me, enroll me, put me down,
  count me in, speak to an agent, talk to an agent, speak to someone, talk to someone, speak with an agent,
  put me in touch, connect me, please call, someone call, agent call, them call, call us, ring us, give us a call,
  have them ring, ring back, book a call, arrange a call, request a call, be called, be contacted, someone ring,
  someone to ring, to ring me, to contact me, to phone me, reach out, talk to an advisor, speak to an advisor,
  would like a call, like a call, want a call, have a call, someone to call, agent to call, them to call, you to call,
  free to call, ok to call
call: call, calls, calling, phone call, ring, agent, advisor, adviser, contacted
refusal: >-
  don't, do not, never, stop, cancel, withdraw, no need, no call, no calls, nobody, no one, not interested, not to,
  changed my mind, rather not, not now, not yet, no longer, take back, forget the, forget it, take me off,
  forget about
ending: cancel my policy, cancel my insurance, cancel my cover, end my policy, cancel the policy

time: >-
  today, tomorrow, tonight, morning, mornings, afternoon, afternoons, evening, evenings, noon, midday, lunchtime, weekend,
  weekends, weekday, weekdays, next week, this week, monday, tuesday, wednesday, thursday, friday, saturday, sunday, am, pm,
  o'clock, any time, anytime, after work, asap
within_time: at, after, before, around, between, ":"

# A question of money is about the premium, unless it names a term of the cover.
premium: >-
  how much, cost, price, prices, premium, premiums, would i pay, do i pay, how expensive, quote, cheaper, cheapest,
  expensive, per year, per month
term: >-
  limit, limits, get back, up to, if
cover: >-
  it cover, that cover, this cover, they cover, insurance cover, policy cover, plan cover, covered, covers, pay out,
  payout, it pay, insurance pay, policy pay, excess, deductible, exclusion, exclusions, excluded, it include, included,
  waiting period, it pays, pays out, pays for
who_may_buy: >-
  who can, who may, who is it for, eligible, eligibility, qualify, age limit, age limits, age range, what age,
  what ages, how old, too old, too young, maximum age, minimum age, max age, upper age, which regions, what regions,
  available in, allowed to buy, who's allowed, who is allowed, who's it for, who is able, open to, age restriction,
  age restrictions, requirements
can_buy: >-
  can i buy, can i get, can i have, can i take out, could i get, could i buy, can i still, can he, can she,
  can they get, can they buy, can my, could my, can we get, can we buy, am i able to, could he, could she, could they,
  to take out
claim: claim, claims, claiming, reimbursed, reimbursement, compensation
# With the word insurance, one of these makes a claim.
mishap: crashed, smashed, got damaged, was damaged, flooded, burgled, broke into, broken into, got lost, got hit, was hit
# Asking what there is.
another: >-
  what else, anything else, any other, something else, other options, what can i get, what can i buy, alternatives,
  what can he get, what can she get, what can they get, what can he buy, what can she buy, what can they buy
suggestion: recommend, suggest, what kind of, what kinds of, what types of, what sort of
insurance: insurance, insurances, insure, insured, policy, policies, coverage

# Listed so that a shorter phrase inside them does not count.
nothing: don't mind, don't forget, do not mind, never mind when, don't care when, call it, call that
