from rasa_sdk import Action


class Aisle(Action):
    def name(self):
        return "action_aisle"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message("That is in aisle 4.")
        return []
