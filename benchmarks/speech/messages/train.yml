# Requests to a phone assistant, for training: a first draft of about five examples an intent.
# Model-labelled: a language model wrote these examples and their labels. Licence: Apache-2.0.
#
# A mark holds the value alone. Articles, prepositions, possessives and the words that lead into
# free text ("saying", "that", "to", "about") stay outside. A title is part of a contact. Parts of
# the day ("tonight", "tomorrow morning") are dates; times are clock times. A name or a time
# inside a message has no mark of its own.
version: "3.1"
nlu:
- intent: SendMessage
  examples: |
    - text [Maria](contact) [I'm on my way](message)
    - send a message to [Mr Hughes](contact) saying [the parcel has arrived](message)
    - tell my [sister](contact) that [dinner is at seven](message)
    - Message [Daniel Kim](contact) and say [can you pick up some bread](message)
    - let [dad](contact) know [we got home safely](message)
    - I want to send a text to [Fatima](contact)
    - send [good luck today](message) to [Leo](contact)
- intent: MakeCall
  examples: |
    - call [mum](contact)
    - Can you phone [Dr Alvarez](contact)?
    - dial [020 7946 0123](phone)
    - give [Peter Novak](contact) a ring
    - I need to speak to my [manager](contact)
    - call [555 0142](phone) please
- intent: SetReminder
  examples: |
    - remind me to [take the bins out](reminder) [tonight](date)
    - set a reminder for [3 pm](time) [tomorrow](date) to [collect the dry cleaning](reminder)
    - on [Friday](date) at [half past nine](time) remind me to [pay the rent](reminder)
    - remind me about [the team meeting](reminder) at [ten](time)
    - don't let me forget to [water the plants](reminder)
    - Add a reminder to [renew my passport](reminder) on [June 5th](date).
- intent: SaveContact
  examples: |
    - save [07700 900123](phone) as [Hannah](contact)
    - add [Mrs Clarke](contact) to my contacts, her number is [0161 496 0456](phone)
    - new contact [Omar Hassan](contact) [202-555-0175](phone)
    - store the number [five five five zero one nine nine](phone) under [plumber](contact)
    - create a contact for [Julia](contact)
- intent: Navigate
  examples: |
    - navigate to the [train station](destination)
    - take me [home](destination)
    - directions to [42 Maple Street](destination)
    - How do I get to [Bristol](destination)?
    - find a route to the nearest [pharmacy](destination)
    - I need to get to [Central Park](destination)
