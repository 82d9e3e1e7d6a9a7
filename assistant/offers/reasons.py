"""The reasons in the log that are not a rule's: what the models, the policy or another offer did to a proposal."""

SHOWN = "shown"
BELOW_THRESHOLD = "below_threshold"
UNAVAILABLE = "model_unavailable"
NOTHING_FITS = "nothing_fits"
NO_DISCOUNT_PAYS = "no_discount_pays"
ANOTHER_OFFER = "another_offer"
NEVER = "never"
HOLDOUT = "holdout"  # also the arm that is logged
COIN_TOSS = "coin_toss"

SENTENCES = {
    SHOWN: "the rules allow it and the policy chose it",
    BELOW_THRESHOLD: "the score is below the threshold",
    UNAVAILABLE: "the model did not answer in time",
    NOTHING_FITS: "the model found nothing that fits",
    NO_DISCOUNT_PAYS: "no discount would raise the expected profit",
    ANOTHER_OFFER: "another offer came first",
    NEVER: "the policy is never to offer",
    HOLDOUT: "the customer is in the holdout, which gets no offers",
    COIN_TOSS: "the random policy's coin said no",
}
