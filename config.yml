recipe: default.v1
assistant_id: tact
language: en  # Rasa wants one language; nothing below depends on it

pipeline:
  - name: tact_rasa.components.TextTokenizer
  - name: CountVectorsFeaturizer
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 2
    max_ngram: 4
  - name: tact_rasa.components.SentenceFeaturizer
    scale: 20
  - name: LogisticRegressionClassifier
  - name: FallbackClassifier
    threshold: 0.3
    ambiguity_threshold: 0.0

policies:
  - name: RulePolicy
