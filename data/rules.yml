version: "3.1"

# Where two rules fit, Rasa takes the more specific: an open question changes what an intent means.

rules:
  # Products

  - rule: Answer a product question
    steps:
      - or:
          - intent: ask_price
          - intent: ask_stock
          - intent: ask_deals
          - intent: ask_nutrition
          - intent: ask_storage
          - intent: ask_cooking
          - intent: ask_substitute
          - intent: ask_ingredients
          - intent: ask_allergens
          - intent: ask_pairing
          - intent: ask_compare
          - intent: ask_detail
      - action: action_tact_answer

  - rule: Ask the last question of another product
    steps:
      - intent: follow_up
      - action: action_tact_follow_up

  - rule: Read a bare product, size or amount in the light of the last turn
    steps:
      - intent: inform
      - action: action_tact_take_fragment

  # The list

  - rule: Edit the list
    steps:
      - or:
          - intent: list_add
          - intent: list_remove
          - intent: list_change
      - action: action_tact_edit_list

  - rule: Read the list
    steps:
      - intent: list_read
      - action: action_tact_read_list

  - rule: Undo the last change
    steps:
      - intent: undo
      - action: action_tact_undo

  - rule: Ask before clearing the list
    steps:
      - intent: list_clear
      - action: action_tact_ask_to_clear

  - rule: Clear the list once that is confirmed
    condition:
      - active_loop: tact_clear_form
    steps:
      - action: tact_clear_form
      - active_loop: null
      - slot_was_set: [requested_slot: null, tact_confirmed: true]
      - action: action_tact_clear_list

  - rule: Keep the list
    condition:
      - active_loop: tact_clear_form
    steps:
      - action: tact_clear_form
      - active_loop: null
      - slot_was_set: [requested_slot: null, tact_confirmed: false]
      - action: action_tact_decline

  # Answers to an open question

  - rule: Accept what was proposed for the list
    condition:
      - slot_was_set: [tact_question: edit]
    steps:
      - or:
          - intent: affirm
          - intent: inform
      - action: action_tact_accept

  - rule: Decline what was proposed for the list
    condition:
      - slot_was_set: [tact_question: edit]
    steps:
      - or:
          - intent: deny
          - intent: cancel
      - action: action_tact_decline

  - rule: Choose among the options
    condition:
      - slot_was_set: [tact_question: which]
    steps:
      - or:
          - intent: inform
          - intent: affirm
          - intent: deny
          - intent: follow_up
          - intent: list_change
          - intent: small_talk
          - intent: out_of_scope
          - intent: nlu_fallback
      - action: action_tact_choose

  - rule: Name the item that was asked for
    condition:
      - slot_was_set: [tact_question: item]
    steps:
      - or:
          - intent: inform
          - intent: follow_up
          - intent: small_talk
          - intent: out_of_scope
          - intent: nlu_fallback
      - action: action_tact_choose

  - rule: A yes or no to no question changes nothing by itself
    steps:
      - or:
          - intent: affirm
          - intent: deny
          - intent: cancel
      - action: action_tact_stray_answer

  # Insurance

  - rule: Present an insurance, eligibility first
    steps:
      - intent: insurance_want
      - action: action_tact_present_insurance

  - rule: Answer from an insurance's terms
    steps:
      - intent: insurance_ask
      - action: action_tact_explain_insurance

  - rule: List the customer's policies
    steps:
      - intent: insurance_held
      - action: action_tact_list_policies

  - rule: Take a request for a call
    steps:
      - intent: insurance_call
      - action: action_tact_request_call

  - rule: Open a lead on consent
    condition:
      - active_loop: tact_consent_form
    steps:
      - action: tact_consent_form
      - active_loop: null
      - slot_was_set: [requested_slot: null, tact_confirmed: true]
      - action: action_tact_take_consent

  - rule: No consent, no lead
    condition:
      - active_loop: tact_consent_form
    steps:
      - action: tact_consent_form
      - active_loop: null
      - slot_was_set: [requested_slot: null, tact_confirmed: false]
      - action: action_tact_decline

  - rule: Check the age that was asked for
    condition:
      - active_loop: tact_lead_form
      - slot_was_set: [tact_question: age]
    steps:
      - action: tact_lead_form
      - active_loop: null
      - slot_was_set: [requested_slot: null]
      - action: action_tact_take_age

  - rule: Check the region that was asked for
    condition:
      - active_loop: tact_lead_form
      - slot_was_set: [tact_question: region]
    steps:
      - action: tact_lead_form
      - active_loop: null
      - slot_was_set: [requested_slot: null]
      - action: action_tact_take_region

  - rule: Add the phone number to the lead
    condition:
      - active_loop: tact_lead_form
      - slot_was_set: [tact_question: phone]
    steps:
      - action: tact_lead_form
      - active_loop: null
      - slot_was_set: [requested_slot: null]
      - action: action_tact_take_phone

  - rule: Withdraw a lead
    steps:
      - intent: insurance_withdraw
      - action: action_tact_withdraw_lead

  - rule: A claim is not a sale
    steps:
      - intent: insurance_claim
      - action: action_tact_help_with_claim

  # Offers and personal data

  - rule: Stop making offers
    steps:
      - intent: stop_offers
      - action: action_tact_stop_offers

  - rule: Make offers again
    steps:
      - intent: resume_offers
      - action: action_tact_resume_offers

  - rule: Tell customers what is held about them
    steps:
      - intent: show_data
      - action: action_tact_show_data

  - rule: Ask before erasing a customer
    steps:
      - intent: erase_data
      - action: action_tact_ask_to_erase

  - rule: Erase once that is confirmed
    condition:
      - active_loop: tact_erase_form
    steps:
      - action: tact_erase_form
      - active_loop: null
      - slot_was_set: [requested_slot: null, tact_confirmed: true]
      - action: action_tact_erase

  - rule: Keep the customer's data
    condition:
      - active_loop: tact_erase_form
    steps:
      - action: tact_erase_form
      - active_loop: null
      - slot_was_set: [requested_slot: null, tact_confirmed: false]
      - action: action_tact_decline

  # Everything else

  - rule: Say the last reply again
    steps:
      - intent: repeat
      - action: action_tact_repeat

  - rule: Return a courtesy
    steps:
      - or:
          - intent: greet
          - intent: goodbye
          - intent: thank
          - intent: bot_challenge
          - intent: help
      - action: action_tact_courtesy

  - rule: Listen to small talk
    steps:
      - intent: small_talk
      - action: action_tact_small_talk

  - rule: Say what Tact can do instead
    steps:
      - or:
          - intent: out_of_scope
          - intent: nlu_fallback
      - action: action_tact_fallback
