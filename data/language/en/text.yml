tags: [en, eng, english]
script: "[a-z]+"  # one unit of writing
# Words that frame a sentence. In a message that mixes scripts, the language with most of them gets the reply.
grammar: >-
  a about add an any are buy can could do does for from get have how i in is it list many me much my need no not of on
  please put remove sell some take that the there this to want what where which with would yes you
# Words that speakers of any language use, so that alone they do not change the language of a conversation.
borrowed: ok okay kg g l ml oz lb x
