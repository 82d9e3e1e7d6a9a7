version: "3.1"

nlu:
- intent: ask_aisle
  examples: |
    - which aisle is the milk in
    - which aisle has bread
    - what aisle are the eggs in
    - which aisle for dog food
    - what aisle is rice in
    - in which aisle do i find tea
    - aisle for shampoo
    - tell me the aisle for apples

rules:
- rule: Say which aisle
  steps:
  - intent: ask_aisle
  - action: action_aisle
