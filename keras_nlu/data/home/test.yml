# Requests to a home voice assistant, for testing. None of them is in train.yml, and many have
# values that it lacks. The marks follow the conventions at the top of that file.
# Model-labelled: a language model wrote these examples and their labels. Licence: Apache-2.0.
version: "3.1"
nlu:
- intent: TurnOn
  examples: |
    - switch on the [pantry](room) [light](device)
    - Could you get the [slow cooker](device) started?
    - [fan](device) on in the [gym](room)
    - turn the [lava lamp](device) on
    - it's getting dark, put the [lights](device) on
    - please power on the [scanner](device) in the [study](room)
    - I'd like the [patio](room) [heater](device) switched on
    - start up the [bread maker](device)
    - turn on the [TV](device) in the [sitting room](room)
    - can we have the [radiator](device) on
- intent: TurnOff
  examples: |
    - turn the [microwave](device) off
    - [garage](room) [light](device) off please
    - Can you shut off the [water heater](device)?
    - switch off the [lamp](device) in the [spare room](room)
    - I'm done with the [projector](device), power it down
    - kill the [lights](device) in the [shed](room)
    - stop the [washing machine](device)
    - turn off everything in the [kitchen](room)
    - the [hair straighteners](device) are still on, switch them off
    - I want the [fan](device) and the [humidifier](device) off
- intent: SetBrightness
  examples: |
    - dim the [bedroom](room) [lights](device) to [35](level) percent
    - make the [chandelier](device) brighter
    - [lights](device) to [75](level)%
    - Set the brightness in the [den](room) to [eighty five](level).
    - it's a bit dim in the [kitchen](room), brighten it up
    - could you take the [table lamp](device) down to [twelve](level) percent
    - [full](level) brightness please
    - lower the [lights](device) a touch
    - put the [corridor](room) [spotlights](device) at [half](level)
    - I'd like [55](level) percent on the [desk lamp](device)
- intent: SetColour
  examples: |
    - turn the [lamp](device) [purple](colour)
    - Make the [kitchen](room) [lights](device) [coral](colour).
    - change the [table lamp](device) to [mint green](colour)
    - can I have [silver](colour) in the [hallway](room)
    - [bedroom](room) [lights](device) [maroon](colour) please
    - set the colour of the [lantern](device) to [pale yellow](colour)
    - I fancy [navy blue](colour) for the [den](room)
    - switch the [lights](device) to another color
    - let's make the [balcony](room) [scarlet](colour)
    - back to [warm white](colour) please
- intent: SetTemperature
  examples: |
    - set the thermostat to [23](temperature)
    - warm the [playroom](room) to [19](temperature)c
    - It's cold in the [study](room), turn up the heat.
    - make it [sixty eight](temperature) degrees
    - [bathroom](room) at [24](temperature) degrees please
    - could you cool the [gym](room) to [16.5](temperature)
    - I'm sweating, make it colder
    - put the heating down to [seventeen](temperature)
    - I want [71](temperature)°F in the [master bedroom](room)
    - bring the temperature up to [twenty six](temperature) celsius
- intent: SetTimer
  examples: |
    - set a timer for [seven minutes](duration)
    - [40 second](duration) timer please
    - Can you count down [two and a half hours](duration)?
    - let me know in [13 minutes](duration)
    - start a pizza timer for [fourteen minutes](duration)
    - I need a timer
    - time [55 mins](duration) for the roast
    - timer [1 hour and 10 minutes](duration)
    - give me a [nine minute](duration) countdown
    - alert me once [three quarters of an hour](duration) has passed
- intent: SetAlarm
  examples: |
    - wake me at [5:50](time) [tomorrow](date)
    - Set an alarm for [twenty past eight](time).
    - alarm for [tuesday](date) at [9:15 am](time)
    - I have to be up at [half past four](time) [next friday](date)
    - can you do a [7am](time) alarm
    - get me up on [April 9th](date) at [six thirty](time)
    - put an alarm on
    - [tonight](date) sound an alarm at [11:30 pm](time)
    - please wake everyone at [nine o'clock](time) on [Sunday](date)
    - make an alarm for [16:45](time)
- intent: PlayMusic
  examples: |
    - play [Purple Rain](song) by [Prince](artist)
    - put on some [bossa nova](genre)
    - Can I hear something by [Joni Mitchell](artist)?
    - play [hotel california](song)
    - I feel like some [funk](genre) in the [dining room](room)
    - shuffle [arctic monkeys](artist)
    - play [Stevie Wonder](artist)'s [Superstition](song)
    - let's listen to some music
    - queue [paint it black](song) by [the rolling stones](artist)
    - play some [techno](genre) please
- intent: PauseMusic
  examples: |
    - pause the song
    - Stop the music, please.
    - can you pause the [garage](room) speaker
    - hold on, stop playing that
    - enough of this playlist
    - pause for a second
    - switch the music off in the [den](room)
    - I need some silence
    - stop the track
    - put the music on pause
- intent: GetWeather
  examples: |
    - what's the forecast for [Lisbon](city)
    - Will it snow [tomorrow](date)?
    - how cold is it in [buenos aires](city) [today](date)
    - do I need a jacket [this morning](date)
    - weather in [Kuala Lumpur](city) on [wednesday](date)
    - is it nice out
    - will there be rain in [Glasgow](city) at [3pm](time)
    - tell me what [next weekend](date) looks like in [Denver](city), sun or cloud
    - [Seoul](city) weather [tonight](date)
    - is it windy in [wellington](city)
- intent: AddToList
  examples: |
    - add [lemons](item) to the shopping list
    - we've run out of [dishwasher tablets](item)
    - Put [honey](item) and [brown rice](item) on my list.
    - add [spinach](item) [mushrooms](item)
    - I need to get [sun cream](item)
    - can you note [cat litter](item) for the shop
    - grocery list, [chickpeas](item), [ginger](item) and [milk](item)
    - we're low on [maple syrup](item)
    - write down a box of [tissues](item)
    - please add [sparkling water](item)
- intent: CallContact
  examples: |
    - call [Fatima](contact)
    - Could you ring [Dr Lindqvist](contact)?
    - phone my [sister](contact)
    - give [marcus](contact) a call
    - dial [Ingrid](contact)'s mobile
    - I want to speak to [Wei Zhang](contact)
    - get the [vet](contact) on the phone
    - call [Grandpa](contact) back please
    - start a video call with [sofia rossi](contact)
    - make a phone call for me
- intent: CancelAlarm
  examples: |
    - cancel the [5:45](time) alarm
    - delete my alarm for [next Thursday](date)
    - I no longer need the alarm at [twenty past six](time)
    - Turn my alarms off.
    - remove the alarm on [March 3rd](date)
    - would you cancel the alarm for [eleven fifteen](time)
    - there's no need to wake me [the day after tomorrow](date)
    - bin the [4 am](time) alarm
    - please clear the alarm I just set
    - switch the alarm off for [this Friday](date)
- intent: CancelTimer
  examples: |
    - cancel my timer
    - stop the [eight minute](duration) timer
    - delete all of the timers
    - the rice is ready, turn the timer off
    - Would you cancel the countdown?
    - remove the timer for [three hours](duration)
    - I don't want that timer now
    - clear the [90 second](duration) timer
    - end my countdown
    - please scrap the [twelve minute](duration) timer
- intent: RemoveFromList
  examples: |
    - take [spinach](item) off my list
    - remove [oat milk](item) from the shopping list
    - cross the [honey](item) off
    - delete [cat litter](item) and [matches](item) from the list
    - I picked up [garlic](item) so take it off the list
    - Could you remove [tin foil](item)?
    - tick [chickpeas](item) off the list
    - we don't need [vinegar](item) on the list
    - scratch the [dish soap](item) from my grocery list
    - get [walnuts](item) off the list please
- intent: GetDeviceState
  examples: |
    - is the [toaster](device) on
    - did I leave the [pantry](room) [light](device) on
    - are the [fairy lights](device) still on in the [den](room)
    - Is the [slow cooker](device) off?
    - check whether the [air purifier](device) is running
    - have I turned off the [hair straighteners](device)
    - is there anything on in the [guest room](room)
    - can you tell me if the [projector](device) is on
    - did you switch the [pond pump](device) off
    - are the [shed](room) [lights](device) off
