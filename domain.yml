version: "3.1"
responses:
  utter_tact_failed:
    - {text: "Sorry, something went wrong on our side. Please try again.", metadata: {language: en}}
    - {text: "抱歉，我们这边出了点问题，请再试一次。", metadata: {language: zh}}
