version: "3.1"

# Tact's slots, forms, actions and responses carry its name, so that they can share a domain with another bot's.

intents:
  - list_add
  - list_remove
  - list_clear
  - list_read
  - list_change
  - undo
  - ask_price
  - ask_stock
  - ask_deals
  - ask_nutrition
  - ask_storage
  - ask_cooking
  - ask_substitute
  - ask_ingredients
  - ask_allergens
  - ask_pairing
  - ask_compare
  - ask_detail
  - follow_up
  - inform
  - insurance_want
  - insurance_ask
  - insurance_held
  - insurance_call
  - insurance_withdraw
  - insurance_claim
  - stop_offers
  - resume_offers
  - show_data
  - erase_data
  - small_talk
  - affirm
  - deny
  - cancel
  - repeat
  - greet
  - goodbye
  - thank
  - bot_challenge
  - help
  - out_of_scope

slots:
  # The question that the last reply asked. Every action sets it anew, so an answer counts for one turn only.
  tact_question:
    type: categorical
    values: [edit, which, item, clear, erase, consent, age, region, phone]
    mappings:
      - type: custom
  # What "it" and "undo" refer to: see assistant/conversation/turn/memory.py.
  tact_memory:
    type: any
    influence_conversation: false
    mappings:
      - type: custom
  tact_confirmed:
    type: bool
    mappings:
      - type: from_intent
        intent: affirm
        value: true
        conditions: &any_confirmation
          - active_loop: tact_clear_form
          - active_loop: tact_erase_form
          - active_loop: tact_consent_form
      - type: from_intent
        intent: [deny, cancel]
        value: false
        conditions: *any_confirmation
      - type: from_intent
        intent: [list_clear, list_remove]
        value: true
        conditions:
          - active_loop: tact_clear_form
      - type: from_intent
        intent: [list_change, inform]  # "just the eggs"
        value: false
        conditions:
          - active_loop: tact_clear_form
      - type: from_intent
        intent: [erase_data, list_clear, list_remove]  # "delete it all"
        value: true
        conditions:
          - active_loop: tact_erase_form
      - type: from_intent
        intent: insurance_call
        value: true
        conditions:
          - active_loop: tact_consent_form
  tact_lead_detail:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        intent: [inform, affirm, follow_up, list_change, insurance_call, small_talk, out_of_scope, nlu_fallback]
        conditions:
          - active_loop: tact_lead_form

# An action starts a form and asks its question in the same reply, so the forms need no utter_ask responses.
forms:
  tact_clear_form:
    required_slots: [tact_confirmed]
  tact_erase_form:
    required_slots: [tact_confirmed]
  tact_consent_form:
    required_slots: [tact_confirmed]
  tact_lead_form:
    required_slots: [tact_lead_detail]

actions:
  - action_tact_edit_list
  - action_tact_read_list
  - action_tact_ask_to_clear
  - action_tact_clear_list
  - action_tact_undo
  - action_tact_answer
  - action_tact_follow_up
  - action_tact_take_fragment
  - action_tact_accept
  - action_tact_decline
  - action_tact_choose
  - action_tact_stray_answer
  - action_tact_present_insurance
  - action_tact_explain_insurance
  - action_tact_list_policies
  - action_tact_request_call
  - action_tact_take_consent
  - action_tact_take_age
  - action_tact_take_region
  - action_tact_take_phone
  - action_tact_withdraw_lead
  - action_tact_help_with_claim
  - action_tact_stop_offers
  - action_tact_resume_offers
  - action_tact_show_data
  - action_tact_ask_to_erase
  - action_tact_erase
  - action_tact_repeat
  - action_tact_courtesy
  - action_tact_small_talk
  - action_tact_fallback

# The actions fill in the {names}. A response with the suffix _voice replaces its namesake when the reply is spoken.
responses:
  # Courtesies
  utter_tact_greet:
    - {metadata: {language: en}, text: "Hello! Ask me about our products or insurance, or tell me what to put on your list."}
    - {metadata: {language: zh}, text: "您好！您可以问我商品或保险的问题，也可以让我帮您记购物清单。"}
  utter_tact_goodbye:
    - {metadata: {language: en}, text: "Goodbye!"}
    - {metadata: {language: zh}, text: "再见！"}
  utter_tact_thank:
    - {metadata: {language: en}, text: "You're welcome."}
    - {metadata: {language: zh}, text: "不客气。"}
  utter_tact_bot_challenge:
    - {metadata: {language: en}, text: "I'm Tact, this shop's automated assistant, not a person."}
    - {metadata: {language: zh}, text: "我是本店的智能助手 Tact，不是真人。"}
  utter_tact_help:
    - {metadata: {language: en}, text: "I can tell you prices, deals and product facts, keep your shopping list, and answer questions on our insurance. You can also say \"undo\", \"stop suggesting things\" or \"delete my data\"."}
    - {metadata: {language: zh}, text: "我可以查价格、优惠和商品信息，帮您记购物清单，也能解答保险问题。您还可以说“撤销”“不要推荐”或“删除我的数据”。"}
  utter_tact_help_voice:
    - {metadata: {language: en}, text: "Ask me about a product or our insurance, or tell me what to put on your list."}
    - {metadata: {language: zh}, text: "您可以问我商品或保险的问题，也可以让我记购物清单。"}
  utter_tact_small_talk:
    - {metadata: {language: en}, text: "I see. I'm here if you need anything from the shop."}
    - {metadata: {language: zh}, text: "明白了。需要什么随时告诉我。"}
  utter_tact_allergy_noted:
    - {metadata: {language: en}, text: "Thanks for telling me. Ask me about any product and I'll read you its allergen label."}
    - {metadata: {language: zh}, text: "谢谢您告诉我。您可以问我任何商品，我会把它的过敏原标签告诉您。"}
  utter_tact_condolence:
    - {metadata: {language: en}, text: "I'm so sorry for your loss."}
    - {metadata: {language: zh}, text: "很抱歉听到这个消息，请节哀。"}
  utter_tact_not_understood:
    - {metadata: {language: en}, text: "Sorry, I can't help with that. I can answer questions about our products and insurance, and keep your shopping list."}
    - {metadata: {language: zh}, text: "抱歉，这个我帮不上忙。我可以回答商品和保险的问题，也能帮您记购物清单。"}
  utter_tact_not_understood_voice:
    - {metadata: {language: en}, text: "Sorry, I can't help with that. Ask me about a product or your list."}
    - {metadata: {language: zh}, text: "抱歉，这个我帮不上忙。您可以问我商品或购物清单。"}
  utter_tact_okay:
    - {metadata: {language: en}, text: "Okay."}
    - {metadata: {language: zh}, text: "好的。"}
  utter_tact_nothing_asked:
    - {metadata: {language: en}, text: "Okay. I had no question open, so nothing has changed."}
    - {metadata: {language: zh}, text: "好的。刚才没有待确认的事项，所以没有做任何更改。"}
  utter_tact_nothing_to_repeat:
    - {metadata: {language: en}, text: "I haven't said anything yet."}
    - {metadata: {language: zh}, text: "我还没有说过什么。"}
  utter_tact_failed:
    - {metadata: {language: en}, text: "Sorry, something went wrong on our side. Please try again."}
    - {metadata: {language: zh}, text: "抱歉，我们这边出了点问题，请再试一次。"}

  # Parts of sentences
  utter_tact_button_yes:
    - {metadata: {language: en}, text: "Yes"}
    - {metadata: {language: zh}, text: "好的"}
  utter_tact_button_no:
    - {metadata: {language: en}, text: "No"}
    - {metadata: {language: zh}, text: "不用了"}
  utter_tact_sentence_gap:
    - {metadata: {language: en}, text: " "}
    - {metadata: {language: zh}, text: ""}
  utter_tact_and_more:
    - {metadata: {language: en}, text: "{count} more"}
    - {metadata: {language: zh}, text: "另外 {count} 项"}
  utter_tact_series:
    - {metadata: {language: en}, text: "{options} and {last}"}
    - {metadata: {language: zh}, text: "{options}和{last}"}
  utter_tact_either:
    - {metadata: {language: en}, text: "{options} or {last}"}
    - {metadata: {language: zh}, text: "{options}还是{last}"}
  utter_tact_another_kind:
    - {metadata: {language: en}, text: "another kind"}
    - {metadata: {language: zh}, text: "别的"}
  utter_tact_comma:
    - {metadata: {language: en}, text: ", "}
    - {metadata: {language: zh}, text: "、"}
  utter_tact_counted:
    - {metadata: {language: en}, text: "{quantity} × {name}"}
    - {metadata: {language: zh}, text: "{name} × {quantity}"}
  # The next seven are how a count is spoken, for a name that is singular, plural, or that of a pack.
  utter_tact_one_singular:
    - {metadata: {language: en}, text: "one {name}"}
    - {metadata: {language: zh}, text: "一份{name}"}
  utter_tact_one_plural:
    - {metadata: {language: en}, text: "{name}"}
    - {metadata: {language: zh}, text: "一份{name}"}
  utter_tact_one_packed:
    - {metadata: {language: en}, text: "one pack of {name}"}
    - {metadata: {language: zh}, text: "一份{name}"}
  utter_tact_several_singular:
    - {metadata: {language: en}, text: "{name} times {quantity}"}
    - {metadata: {language: zh}, text: "{quantity} 份{name}"}
  utter_tact_several_plural:
    - {metadata: {language: en}, text: "{quantity} {name}"}
    - {metadata: {language: zh}, text: "{quantity} 份{name}"}
  utter_tact_several_packed:
    - {metadata: {language: en}, text: "{quantity} packs of {name}"}
    - {metadata: {language: zh}, text: "{quantity} 份{name}"}
  utter_tact_pieces:
    - {metadata: {language: en}, text: "{count} {name}"}
    - {metadata: {language: zh}, text: "{count} 件装{name}"}
  utter_tact_measured_kg:
    - {metadata: {language: en}, text: "{quantity} kg of {name}"}
    - {metadata: {language: zh}, text: "{name} {quantity} 公斤"}
  utter_tact_measured_l:
    - {metadata: {language: en}, text: "{quantity} L of {name}"}
    - {metadata: {language: zh}, text: "{name} {quantity} 升"}
  utter_tact_money:
    - {metadata: {language: en}, text: "{signed}"}
    - {metadata: {language: zh}, text: "{signed}"}
  utter_tact_money_voice:
    - {metadata: {language: en}, text: "{signed}"}
    - {metadata: {language: zh}, text: "{named}"}
  utter_tact_price_per_unit:
    - {metadata: {language: en}, text: "{price} per {unit}"}
    - {metadata: {language: zh}, text: "每{unit} {price}"}
  utter_tact_priced:
    - {metadata: {language: en}, text: "{name} at {price}"}
    - {metadata: {language: zh}, text: "{name}（{price}）"}
  utter_tact_unit_kg:
    - {metadata: {language: en}, text: "kg"}
    - {metadata: {language: zh}, text: "公斤"}
  utter_tact_unit_kg_voice:
    - {metadata: {language: en}, text: "kilo"}
    - {metadata: {language: zh}, text: "公斤"}
  utter_tact_unit_l:
    - {metadata: {language: en}, text: "litre"}
    - {metadata: {language: zh}, text: "升"}

  # Products
  utter_tact_price:
    - {metadata: {language: en}, text: "The price of {name} is {price}."}
    - {metadata: {language: zh}, text: "{name}的价格是{price}。"}
  utter_tact_price_on_deal:
    - {metadata: {language: en}, text: "{name}: on offer at {price}, down from {regular}."}
    - {metadata: {language: zh}, text: "{name}正在特价，现价{price}，原价{regular}。"}
  utter_tact_cost:
    - {metadata: {language: en}, text: "For {items}, that comes to {total}."}
    - {metadata: {language: zh}, text: "{items}，合计{total}。"}
  utter_tact_no_price:
    - {metadata: {language: en}, text: "I don't have a price for {name}."}
    - {metadata: {language: zh}, text: "我这里没有{name}的价格。"}
  utter_tact_in_stock:
    - {metadata: {language: en}, text: "Yes, we have {name} in stock, at {price}."}
    - {metadata: {language: zh}, text: "有的，{name}有货，价格是{price}。"}
  utter_tact_sold:
    - {metadata: {language: en}, text: "Yes, we sell {name}, at {price}."}
    - {metadata: {language: zh}, text: "有的，我们有{name}，价格是{price}。"}
  utter_tact_sold_unpriced:
    - {metadata: {language: en}, text: "Yes, we sell {name}."}
    - {metadata: {language: zh}, text: "有的，我们有{name}。"}
  utter_tact_sold_several:
    - {metadata: {language: en}, text: "Yes, we do."}
    - {metadata: {language: zh}, text: "有的。"}
  utter_tact_range:
    - {metadata: {language: en}, text: "Our range includes {options}."}
    - {metadata: {language: zh}, text: "我们的商品包括{options}。"}
  utter_tact_out_of_stock:
    - {metadata: {language: en}, text: "We're out of stock of {name} at the moment."}
    - {metadata: {language: zh}, text: "{name}暂时缺货。"}
  utter_tact_not_for_sale:
    - {metadata: {language: en}, text: "We don't sell {name} at the moment."}
    - {metadata: {language: zh}, text: "{name}目前不出售。"}
  utter_tact_unknown_product:
    - {metadata: {language: en}, text: "Sorry, I can't find {name} in our range."}
    - {metadata: {language: zh}, text: "抱歉，本店没有找到{name}。"}
  utter_tact_nearest_products:
    - {metadata: {language: en}, text: "We do have {options}."}
    - {metadata: {language: zh}, text: "我们有{options}。"}
  utter_tact_which_product:
    - {metadata: {language: en}, text: "Which product do you mean?"}
    - {metadata: {language: zh}, text: "您问的是哪个商品？"}
  utter_tact_which_are_you_after:
    - {metadata: {language: en}, text: "What are you looking for?"}
    - {metadata: {language: zh}, text: "您想找什么？"}
  utter_tact_which_option:
    - {metadata: {language: en}, text: "Which one do you mean: {options}?"}
    - {metadata: {language: zh}, text: "您指的是{options}？"}
  utter_tact_deals:
    - {metadata: {language: en}, text: "On offer now: {deals}."}
    - {metadata: {language: zh}, text: "目前的特价商品：{deals}。"}
  utter_tact_deal_ends:
    - {metadata: {language: en}, text: "The offer runs until {day}."}
    - {metadata: {language: zh}, text: "优惠到{day}截止。"}
  utter_tact_deal_endless:
    - {metadata: {language: en}, text: "I have no end date for it."}
    - {metadata: {language: zh}, text: "我这里没有优惠的截止日期。"}
  utter_tact_no_deals:
    - {metadata: {language: en}, text: "There are no deals at the moment."}
    - {metadata: {language: zh}, text: "目前没有特价商品。"}
  utter_tact_no_deal_on:
    - {metadata: {language: en}, text: "There is no deal on {name} at the moment."}
    - {metadata: {language: zh}, text: "{name}目前没有优惠。"}
  utter_tact_size:
    - {metadata: {language: en}, text: "The size of {name} is {size}."}
    - {metadata: {language: zh}, text: "{name}的规格是{size}。"}
  utter_tact_fact:
    - {metadata: {language: en}, text: "{name}: {text}"}
    - {metadata: {language: zh}, text: "{name}：{text}"}
  utter_tact_no_fact:
    - {metadata: {language: en}, text: "Sorry, I don't have that information for {name}. I've passed the question on to the shop."}
    - {metadata: {language: zh}, text: "抱歉，我没有{name}的这项信息，已经把问题转给店里了。"}
  utter_tact_no_fact_voice:
    - {metadata: {language: en}, text: "Sorry, I don't have that information for {name}."}
    - {metadata: {language: zh}, text: "抱歉，我没有{name}的这项信息。"}
  utter_tact_allergen_label:
    - {metadata: {language: en}, text: "Our label for {name} says: {text}"}
    - {metadata: {language: zh}, text: "{name}的标签上写着：{text}"}
  utter_tact_no_allergen_label:
    - {metadata: {language: en}, text: "I have no allergen information for {name}."}
    - {metadata: {language: zh}, text: "我没有{name}的过敏原信息。"}
  utter_tact_check_the_pack:
    - {metadata: {language: en}, text: "Recipes change, so please check the label on the pack."}
    - {metadata: {language: zh}, text: "配方可能有变，请查看包装上的标签。"}
  utter_tact_substitutes:
    - {metadata: {language: en}, text: "In the same range as {name} we have {options}."}
    - {metadata: {language: zh}, text: "和{name}同类的商品有{options}。"}
  utter_tact_companions:
    - {metadata: {language: en}, text: "Customers who buy {name} often buy {options}."}
    - {metadata: {language: zh}, text: "买{name}的顾客也常买{options}。"}
  utter_tact_cheapest:
    - {metadata: {language: en}, text: "The lowest price is for {name}."}
    - {metadata: {language: zh}, text: "{name}最便宜。"}
  utter_tact_best_value:
    - {metadata: {language: en}, text: "The best value is {name}, at {price}."}
    - {metadata: {language: zh}, text: "{name}最划算，{price}。"}

  # The list
  utter_tact_list:
    - {metadata: {language: en}, text: "On your list: {items}."}
    - {metadata: {language: zh}, text: "您的清单上有：{items}。"}
  utter_tact_list_empty:
    - {metadata: {language: en}, text: "Your list is empty."}
    - {metadata: {language: zh}, text: "您的清单是空的。"}
  utter_tact_list_total:
    - {metadata: {language: en}, text: "That comes to {total}."}
    - {metadata: {language: zh}, text: "合计{total}。"}
  utter_tact_list_total_partly:
    - {metadata: {language: en}, text: "The items that I can price come to {total}."}
    - {metadata: {language: zh}, text: "其中能算出价格的商品合计{total}。"}
  utter_tact_on_list:
    - {metadata: {language: en}, text: "Yes, your list has {items}."}
    - {metadata: {language: zh}, text: "是的，清单上有{items}。"}
  utter_tact_added:
    - {metadata: {language: en}, text: "Added {items} to your list."}
    - {metadata: {language: zh}, text: "已加入清单：{items}。"}
  utter_tact_noted:
    - {metadata: {language: en}, text: "Added {items} to your list as a note, since I can't find that in our range."}
    - {metadata: {language: zh}, text: "已作为备注记在清单上：{items}。本店没有找到这类商品。"}
  utter_tact_already:
    - {metadata: {language: en}, text: "Your list already has {items}."}
    - {metadata: {language: zh}, text: "清单上已经有{items}了。"}
  utter_tact_changed:
    - {metadata: {language: en}, text: "Your list now has {items}."}
    - {metadata: {language: zh}, text: "清单上现在是{items}。"}
  utter_tact_removed:
    - {metadata: {language: en}, text: "Removed {items} from your list."}
    - {metadata: {language: zh}, text: "已从清单删除：{items}。"}
  utter_tact_absent:
    - {metadata: {language: en}, text: "I can't see {items} on your list."}
    - {metadata: {language: zh}, text: "清单上没有{items}。"}
  utter_tact_skipped:
    - {metadata: {language: en}, text: "I won't add {items}."}
    - {metadata: {language: zh}, text: "不加{items}。"}
  utter_tact_kept:
    - {metadata: {language: en}, text: "I've left {items} on your list."}
    - {metadata: {language: zh}, text: "{items}仍保留在清单上。"}
  utter_tact_unchanged:
    - {metadata: {language: en}, text: "Okay, your list is unchanged."}
    - {metadata: {language: zh}, text: "好的，清单没有改动。"}
  utter_tact_too_many:
    - {metadata: {language: en}, text: "I can put at most {limit} of one thing on a list, so I've left out {items}."}
    - {metadata: {language: zh}, text: "每样商品最多 {limit} 份，所以没有记下{items}。"}
  utter_tact_list_full:
    - {metadata: {language: en}, text: "A list holds at most {limit} things, so I've left out {items}."}
    - {metadata: {language: zh}, text: "清单最多只能记 {limit} 项，所以没有记下{items}。"}
  utter_tact_name_too_long:
    - {metadata: {language: en}, text: "A name can have at most {limit} characters, so I've left out a longer one."}
    - {metadata: {language: zh}, text: "名称最多 {limit} 个字，超过的没有记下。"}
  utter_tact_too_much_at_once:
    - {metadata: {language: en}, text: "I can take at most {limit} things in one message, so your list is unchanged."}
    - {metadata: {language: zh}, text: "一次最多只能记 {limit} 项，清单没有改动。"}
  utter_tact_ask_item_to_add:
    - {metadata: {language: en}, text: "What shall I add to your list?"}
    - {metadata: {language: zh}, text: "您想往清单里加什么？"}
  utter_tact_ask_item_to_remove:
    - {metadata: {language: en}, text: "What shall I take off your list?"}
    - {metadata: {language: zh}, text: "您想从清单里删掉什么？"}
  utter_tact_ask_item_to_change:
    - {metadata: {language: en}, text: "What would you like to change? You can say \"make the bread three\"."}
    - {metadata: {language: zh}, text: "您想改哪一项？可以说“面包改成三个”。"}
  utter_tact_ask_to_add:
    - {metadata: {language: en}, text: "Shall I add {items} to your list?"}
    - {metadata: {language: zh}, text: "要把{items}加入清单吗？"}
  utter_tact_ask_to_remove:
    - {metadata: {language: en}, text: "Shall I take {items} off your list?"}
    - {metadata: {language: zh}, text: "要把{items}从清单里删掉吗？"}
  utter_tact_ask_to_clear:
    - {metadata: {language: en}, text: "You have {items}. Shall I clear your whole list?"}
    - {metadata: {language: zh}, text: "清单上有{items}。确定要全部清空吗？"}
  utter_tact_ask_to_clear_others:
    - {metadata: {language: en}, text: "Shall I clear everything but {items} from your list?"}
    - {metadata: {language: zh}, text: "确定要清空清单，只保留{items}吗？"}
  utter_tact_cleared:
    - {metadata: {language: en}, text: "Your list is now empty. Say \"undo\" to bring it back."}
    - {metadata: {language: zh}, text: "清单已清空。说“撤销”可以恢复。"}
  utter_tact_undone:
    - {metadata: {language: en}, text: "Undone."}
    - {metadata: {language: zh}, text: "已撤销。"}
  utter_tact_nothing_to_undo:
    - {metadata: {language: en}, text: "There is nothing to undo."}
    - {metadata: {language: zh}, text: "没有可以撤销的操作。"}

  # Offers
  utter_tact_offer_add_to_list:
    - {metadata: {language: en}, text: "Shall I add it to your list?"}
    - {metadata: {language: zh}, text: "要加入清单吗？"}
  utter_tact_offer_deal:
    - {metadata: {language: en}, text: "By the way, there is an offer on {name}: {price}. Shall I add it to your list?"}
    - {metadata: {language: zh}, text: "顺便说一下，{name}特价{price}。要加入清单吗？"}
  utter_tact_offer_personal_deal:
    - {metadata: {language: en}, text: "By the way, you can have {name} for {price} until {day}. Shall I add it to your list?"}
    - {metadata: {language: zh}, text: "顺便说一下，{day}前您可以用{price}买到{name}。要加入清单吗？"}
  utter_tact_offer_related:
    - {metadata: {language: en}, text: "Customers often buy {name} as well. Shall I add it to your list?"}
    - {metadata: {language: zh}, text: "顾客还常买{name}。要加入清单吗？"}
  utter_tact_offer_insurance:
    - {metadata: {language: en}, text: "By the way, our {name} may suit you. Would you like an agent to call you about it?"}
    - {metadata: {language: zh}, text: "顺便说一下，我们的{name}可能适合您。需要顾问来电介绍吗？"}
  utter_tact_offers_stopped:
    - {metadata: {language: en}, text: "Understood. I won't suggest anything unless you ask."}
    - {metadata: {language: zh}, text: "好的，以后除非您问起，我不会再主动推荐。"}
  utter_tact_offers_unclear:
    - {metadata: {language: en}, text: "To turn suggestions off or on, say \"stop suggesting things\" or \"resume suggestions\"."}
    - {metadata: {language: zh}, text: "要关闭或恢复推荐，请说“停止推荐”或“恢复推荐”。"}
  utter_tact_offers_resumed:
    - {metadata: {language: en}, text: "Okay, I'll make suggestions again."}
    - {metadata: {language: zh}, text: "好的，我会重新为您推荐。"}

  # Insurance
  utter_tact_insurance_range:
    - {metadata: {language: en}, text: "We offer {options}."}
    - {metadata: {language: zh}, text: "我们提供{options}。"}
  utter_tact_no_insurance:
    - {metadata: {language: en}, text: "Sorry, we don't offer insurance."}
    - {metadata: {language: zh}, text: "抱歉，我们不提供保险。"}
  utter_tact_unknown_insurance:
    - {metadata: {language: en}, text: "Sorry, we don't offer {name}."}
    - {metadata: {language: zh}, text: "抱歉，我们不提供{name}。"}
  utter_tact_unknown_cover:
    - {metadata: {language: en}, text: "Sorry, we don't offer that kind of insurance."}
    - {metadata: {language: zh}, text: "抱歉，我们不提供这类保险。"}
  utter_tact_none_eligible:
    - {metadata: {language: en}, text: "Sorry, none of our other insurance is open to you."}
    - {metadata: {language: zh}, text: "抱歉，目前没有其他您可以投保的保险。"}
  utter_tact_insurance_suggested:
    - {metadata: {language: en}, text: "{name} may suit you best."}
    - {metadata: {language: zh}, text: "{name}可能最适合您。"}
  utter_tact_insurance_others:
    - {metadata: {language: en}, text: "We also offer {options}."}
    - {metadata: {language: zh}, text: "我们还提供{options}。"}
  utter_tact_insurance_offered:
    - {metadata: {language: en}, text: "We offer {name}."}
    - {metadata: {language: zh}, text: "我们提供{name}。"}
  utter_tact_which_insurance:
    - {metadata: {language: en}, text: "Which insurance do you mean: {options}?"}
    - {metadata: {language: zh}, text: "您指的是{options}？"}
  utter_tact_which_interests_you:
    - {metadata: {language: en}, text: "Which would you like to hear about?"}
    - {metadata: {language: zh}, text: "您想了解哪一种？"}
  utter_tact_premium:
    - {metadata: {language: en}, text: "The premium for {name} is {price}."}
    - {metadata: {language: zh}, text: "{name}的保费是{price}。"}
  utter_tact_its_premium:
    - {metadata: {language: en}, text: "The premium is {price}."}
    - {metadata: {language: zh}, text: "保费是{price}。"}
  utter_tact_no_premium:
    - {metadata: {language: en}, text: "I don't have the premium for {name}."}
    - {metadata: {language: zh}, text: "我没有{name}的保费信息。"}
  utter_tact_age_in_years:
    - {metadata: {language: en}, text: "{count}"}
    - {metadata: {language: zh}, text: "{count} 岁"}
  utter_tact_age_in_days:
    - {metadata: {language: en}, text: "{count} days"}
    - {metadata: {language: zh}, text: "{count} 天"}
  utter_tact_ages_between:
    - {metadata: {language: en}, text: "{name} is for people aged {youngest} to {oldest}."}
    - {metadata: {language: zh}, text: "{name}的投保年龄是{youngest}至{oldest}。"}
  utter_tact_ages_from:
    - {metadata: {language: en}, text: "{name} is for people aged {youngest} or over."}
    - {metadata: {language: zh}, text: "{name}要求满{youngest}。"}
  utter_tact_ages_up_to:
    - {metadata: {language: en}, text: "{name} is for people aged up to {oldest}."}
    - {metadata: {language: zh}, text: "{name}的投保年龄上限是{oldest}。"}
  utter_tact_ages_any:
    - {metadata: {language: en}, text: "I know of no age limit for {name}."}
    - {metadata: {language: zh}, text: "{name}没有列出年龄限制。"}
  utter_tact_regions:
    - {metadata: {language: en}, text: "{name} is sold only in these regions: {regions}."}
    - {metadata: {language: zh}, text: "{name}仅限以下地区投保：{regions}。"}
  utter_tact_eligible:
    - {metadata: {language: en}, text: "From what I know, you can apply."}
    - {metadata: {language: zh}, text: "根据现有信息，您符合投保条件。"}
  utter_tact_eligible_other:
    - {metadata: {language: en}, text: "From what you've told me, they can apply."}
    - {metadata: {language: zh}, text: "根据您提供的信息，被保险人符合投保条件。"}
  utter_tact_ineligible:
    - {metadata: {language: en}, text: "I'm sorry, that means I can't arrange it."}
    - {metadata: {language: zh}, text: "很抱歉，因此无法为您办理。"}
  utter_tact_already_held:
    - {metadata: {language: en}, text: "You already hold {name}."}
    - {metadata: {language: zh}, text: "您已经投保了{name}。"}
  utter_tact_policies:
    - {metadata: {language: en}, text: "Our records for this account show {policies}."}
    - {metadata: {language: zh}, text: "这个账户名下有{policies}。"}
  utter_tact_no_policies:
    - {metadata: {language: en}, text: "Our records show no insurance on this account."}
    - {metadata: {language: zh}, text: "这个账户名下没有保险。"}
  utter_tact_terms:
    - {metadata: {language: en}, text: "The terms of {name} say: {text}"}
    - {metadata: {language: zh}, text: "{name}的条款写明：{text}"}
  utter_tact_not_in_terms:
    - {metadata: {language: en}, text: "I can't find that in what I have on {name}, so I can't say either way."}
    - {metadata: {language: zh}, text: "我在{name}的资料里没有找到这一点，所以无法确定。"}
  utter_tact_ask_consent:
    - {metadata: {language: en}, text: "Would you like an agent to call you about {name}?"}
    - {metadata: {language: zh}, text: "需要顾问来电为您介绍{name}吗？"}
  utter_tact_ask_age:
    - {metadata: {language: en}, text: "First I need to check who may buy it. How old are you?"}
    - {metadata: {language: zh}, text: "需要先确认投保条件。请问您今年多大？"}
  utter_tact_ask_their_age:
    - {metadata: {language: en}, text: "First I need to check who may buy it. How old is the person to be insured?"}
    - {metadata: {language: zh}, text: "需要先确认投保条件。请问被保险人今年多大？"}
  utter_tact_ask_region:
    - {metadata: {language: en}, text: "{name} is sold only in these regions: {regions}. Which region do you live in?"}
    - {metadata: {language: zh}, text: "{name}仅限以下地区投保：{regions}。请问您住在哪个地区？"}
  utter_tact_ask_their_region:
    - {metadata: {language: en}, text: "{name} is sold only in these regions: {regions}. Where does the person to be insured live?"}
    - {metadata: {language: zh}, text: "{name}仅限以下地区投保：{regions}。请问被保险人住在哪个地区？"}
  utter_tact_ask_phone:
    - {metadata: {language: en}, text: "What number should they call?"}
    - {metadata: {language: zh}, text: "请问您的联系电话是多少？"}
  utter_tact_ask_phone_again:
    - {metadata: {language: en}, text: "That doesn't look like a phone number. What number should they call?"}
    - {metadata: {language: zh}, text: "这个号码好像不对。请问您的联系电话是多少？"}
  utter_tact_lead_opened:
    - {metadata: {language: en}, text: "I've asked an agent to call you about {name}."}
    - {metadata: {language: zh}, text: "已安排顾问来电为您介绍{name}。"}
  utter_tact_call_time_noted:
    - {metadata: {language: en}, text: "I've noted the time: {time}."}
    - {metadata: {language: zh}, text: "已记下您方便的时间：{time}。"}
  utter_tact_phone_noted:
    - {metadata: {language: en}, text: "Thank you, I've passed that number on."}
    - {metadata: {language: zh}, text: "谢谢，号码已转给顾问。"}
  utter_tact_phone_declined:
    - {metadata: {language: en}, text: "No problem. The agent will use whatever contact details the shop has. Say \"don't call\" to cancel."}
    - {metadata: {language: zh}, text: "没关系，顾问会使用店里已有的联系方式。如需取消，请说“别打电话了”。"}
  utter_tact_lead_withdrawn:
    - {metadata: {language: en}, text: "Okay, I've cancelled the call about {names}."}
    - {metadata: {language: zh}, text: "好的，已取消关于{names}的回电。"}
  utter_tact_no_call:
    - {metadata: {language: en}, text: "Okay, nobody will call you about it."}
    - {metadata: {language: zh}, text: "好的，不会有人为此联系您。"}
  utter_tact_policy_unchanged:
    - {metadata: {language: en}, text: "I can't change or cancel a policy in this chat. Please contact your agent."}
    - {metadata: {language: zh}, text: "我这里无法变更或退保，请联系您的保险顾问。"}
  utter_tact_claim_sympathy:
    - {metadata: {language: en}, text: "I'm sorry if something has gone wrong."}
    - {metadata: {language: zh}, text: "很抱歉您遇到了这样的事。"}
  utter_tact_claim_advice:
    - {metadata: {language: en}, text: "I can't take a claim in this chat. Please contact your agent or the claims line in your policy documents."}
    - {metadata: {language: zh}, text: "我这里无法受理理赔，请联系您的保险顾问，或拨打保单上的理赔电话。"}

  # Linking a speaker
  utter_tact_speaker_linked:
    - {metadata: {language: en}, text: "This speaker is now linked to your account, so anyone who talks to it can use your list."}
    - {metadata: {language: zh}, text: "这台音箱已绑定您的账户，对它说话的人都可以使用您的清单。"}
  utter_tact_speaker_not_linked:
    - {metadata: {language: en}, text: "That code is wrong or has expired. You can get a new one on the shop's site."}
    - {metadata: {language: zh}, text: "绑定码有误或已过期，请到商店网站重新获取。"}
  utter_tact_speaker_must_wait:
    - {metadata: {language: en}, text: "That was too many tries. Please wait a minute."}
    - {metadata: {language: zh}, text: "尝试次数过多，请一分钟后再试。"}
  utter_tact_speaker_unlinked:
    - {metadata: {language: en}, text: "This speaker is no longer linked to an account."}
    - {metadata: {language: zh}, text: "这台音箱已解除绑定。"}

  # Personal data
  utter_tact_no_data:
    - {metadata: {language: en}, text: "I hold nothing about you but this message."}
    - {metadata: {language: zh}, text: "除了这条消息，我没有保存您的任何数据。"}
  utter_tact_your_details:
    - {metadata: {language: en}, text: "This account's details: {details}."}
    - {metadata: {language: zh}, text: "这个账户的资料：{details}。"}
  utter_tact_your_details_voice:
    - {metadata: {language: en}, text: "I hold this account's personal details, which I don't read aloud."}
    - {metadata: {language: zh}, text: "我保存着这个账户的个人资料，但不会念出来。"}
  utter_tact_detail_name:
    - {metadata: {language: en}, text: "name {value}"}
    - {metadata: {language: zh}, text: "姓名 {value}"}
  utter_tact_detail_email:
    - {metadata: {language: en}, text: "email {value}"}
    - {metadata: {language: zh}, text: "邮箱 {value}"}
  utter_tact_detail_phone:
    - {metadata: {language: en}, text: "phone {value}"}
    - {metadata: {language: zh}, text: "电话 {value}"}
  utter_tact_detail_birth_date:
    - {metadata: {language: en}, text: "date of birth {value}"}
    - {metadata: {language: zh}, text: "出生日期 {value}"}
  utter_tact_detail_region:
    - {metadata: {language: en}, text: "region {value}"}
    - {metadata: {language: zh}, text: "地区 {value}"}
  utter_tact_your_records:
    - {metadata: {language: en}, text: "Records that I hold: {records}."}
    - {metadata: {language: zh}, text: "我保存的记录：{records}。"}
  utter_tact_records_list_items:
    - {metadata: {language: en}, text: "list items ({count})"}
    - {metadata: {language: zh}, text: "清单 {count} 条"}
  utter_tact_records_purchases:
    - {metadata: {language: en}, text: "purchases ({count})"}
    - {metadata: {language: zh}, text: "购买记录 {count} 条"}
  utter_tact_records_policies:
    - {metadata: {language: en}, text: "policies ({count})"}
    - {metadata: {language: zh}, text: "保单 {count} 条"}
  utter_tact_records_leads:
    - {metadata: {language: en}, text: "requests for a call ({count})"}
    - {metadata: {language: zh}, text: "回电申请 {count} 条"}
  utter_tact_records_turns:
    - {metadata: {language: en}, text: "messages ({count})"}
    - {metadata: {language: zh}, text: "对话 {count} 条"}
  utter_tact_records_other:
    - {metadata: {language: en}, text: "other records ({count})"}
    - {metadata: {language: zh}, text: "其他记录 {count} 条"}
  utter_tact_your_rights:
    - {metadata: {language: en}, text: "The shop can give you a full copy. To erase it all, say \"delete my data\"."}
    - {metadata: {language: zh}, text: "完整副本可向商店索取。如需全部删除，请说“删除我的数据”。"}
  utter_tact_ask_to_erase:
    - {metadata: {language: en}, text: "This deletes your list, purchases, conversations and everything else that I hold about you, and can't be undone. Shall I go ahead?"}
    - {metadata: {language: zh}, text: "这会删除您的清单、购买记录、对话以及我保存的其他个人数据，而且无法恢复。确认删除吗？"}
  utter_tact_erased:
    - {metadata: {language: en}, text: "Your data has been deleted."}
    - {metadata: {language: zh}, text: "您的数据已全部删除。"}
  utter_tact_not_erased:
    - {metadata: {language: en}, text: "Okay, I haven't deleted anything."}
    - {metadata: {language: zh}, text: "好的，没有删除任何数据。"}
