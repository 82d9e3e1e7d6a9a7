recipe: default.v1
assistant_id: tact
language: en  # Rasa wants one language; nothing below depends on it

pipeline:
  - name: tact_rasa.components.TextTokenizer
  - name: tact_rasa.components.SentenceFeaturizer
  - name: tact_rasa.intent_classifier.KernelIntentClassifier
  - name: FallbackClassifier
    threshold: 0.2
    ambiguity_threshold: 0.0

policies:
  - name: RulePolicy
