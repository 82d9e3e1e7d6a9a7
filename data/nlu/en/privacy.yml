version: "3.1"

nlu:
- intent: stop_offers
  examples: |
    - stop suggesting things
    - no more suggestions
    - stop offering me stuff
    - don't recommend anything to me
    - turn off offers
    - quit trying to sell me things
    - i don't want any more offers
    - stop asking me to add things
    - please stop the upselling
    - opt me out of marketing
    - unsubscribe
    - never suggest anything again
    - enough with the recommendations
    - just answer my questions, no pitches
    - stop telling me about insurance
    - no more ads
    - disable suggestions
    - stop pushing deals on me
    - don't ask me that every time
    - i'm sick of your offers
    - don't offer me insurance again
    - can you stop with the promotions
    - leave me alone with the sales talk

- intent: resume_offers
  examples: |
    - you can suggest things again
    - turn offers back on
    - start suggesting things again
    - i want recommendations again
    - resume suggestions
    - enable offers
    - opt me back in
    - i'd like to get offers again
    - switch suggestions on
    - it's ok to tell me about deals again
    - i miss your suggestions, bring them back
    - please restart the recommendations
    - subscribe me to offers
    - allow suggestions
    - feel free to make offers from now on

- intent: show_data
  examples: |
    - show me my data
    - what do you know about me
    - what data do you hold on me
    - export my data
    - i want a copy of my personal data
    - what information have you got about me
    - can i see what you've stored about me
    - download my data
    - what personal details do you keep
    - send me everything you have on me
    - gdpr access request
    - i'd like to make a subject access request
    - show my account details
    - which of my details are on file
    - do you store any information about me
    - let me see my profile
    - what's in my record
    - give me my personal information
    - what have you saved about me
    - how can i get my data

- intent: erase_data
  examples: |
    - delete my data
    - erase everything you know about me
    - forget me
    - delete my account
    - remove my personal information
    - wipe my data
    - i want my data deleted
    - please erase my records
    - forget everything about me
    - i'm exercising my right to be forgotten
    - delete all my history
    - close my account and remove my details
    - get rid of all the information you hold on me
    - gdpr erasure request
    - can you delete my profile
    - purge my purchase history and personal details
    - i don't want you to keep my data
    - remove me from your system
