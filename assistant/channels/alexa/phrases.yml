# Alexa sends no transcript, only an intent and its slots. Each line here becomes one intent, and Tact hears the
# line's first wording with the slot filled in. {product} leans towards the catalogue; {words} is free speech, which
# Amazon allows only beside other words.

- add {words} | add {words} to my list | put {words} on my list | put {words} on the list | buy {words}
- i need {words}
- i want {words} | i would like {words}
- remove {words} | remove {words} from my list | take {words} off my list | take {words} off the list | delete {words}
- change {words}
- make that {words} | make it {words}
- is {words} on my list
- what is on my list | read my list | what's on my list | read my shopping list | my list
- clear my list | empty my list | clear the list | delete my list
- undo | undo that

- how much is {product} | how much are {product} | how much does {product} cost | what is the price of {product}
- do you have {product} | do you sell {product} | is {product} in stock
- are there any deals | what is on offer | what is on sale
- is there a deal on {product} | is {product} on offer | is {product} on sale
- how do i store {product} | how should i store {product}
- how do i cook {product} | how should i cook {product}
- what can i use instead of {product} | what is a substitute for {product}
- what are the ingredients of {product} | what is in {product}
- what allergens are in {product}
- how many calories are in {product}
- what goes with {product}
- what about {product} | how about {product} | and {product}
- tell me about {words}
- what {words}
- which {words}
- how {words}
- is {words}
- are {words}
- does {words}
- do {words}
- can {words}

- what insurance do you offer | do you offer insurance | insurance
- i am {words} | i'm {words}
- i have {words}
- i live in {words}
- my {words}
- call me {words}
- have an agent call me | call me
- don't call me | do not call me
- stop suggesting things | no more offers | no more suggestions
- make suggestions again
- delete my data | forget me
- thank you | thanks

- yes {words}
- no {words}
- the {words}
- "{product}"
- "{number}"
