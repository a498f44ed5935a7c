# Requests to an in-car assistant, for training.
# Model-labelled: a language model wrote these examples and their labels. Licence: Apache-2.0.
#
# A mark holds the value alone. Articles, prepositions, possessives, "nearest" and units stay
# outside. `position` is a seat, a side or a window. `place_type` is a kind of place to look for;
# whatever follows "navigate to" or "take me to" is a `destination`.
version: "3.1"
nlu:
- intent: StartNavigation
  examples: |
    - navigate to [Leeds](destination)
    - take me [home](destination)
    - directions to [15 Station Road](destination)
    - drive to the [airport](destination)
    - set the destination to [Union Square](destination)
    - How do I get to [Denver](destination)?
    - let's go to [work](destination)
    - plan a route to the [city hospital](destination)
    - start navigation
    - I need to get to [Oak Avenue](destination)
    - put [Cardiff Castle](destination) in the sat nav
- intent: CancelNavigation
  examples: |
    - cancel navigation
    - stop the directions
    - end the route
    - I don't need directions any more
    - turn off the sat nav
    - clear the destination
    - Stop navigating, I know the way.
    - cancel the route to [Leeds](destination)
    - exit route guidance
- intent: FindNearby
  examples: |
    - find a [gas station](place_type)
    - where's the nearest [car park](place_type)
    - is there a [coffee shop](place_type) nearby
    - search for [restaurants](place_type) along the route
    - show me [charging stations](place_type)
    - I need a [pharmacy](place_type)
    - Any [hotels](place_type) around here?
    - look for [parking](place_type) near me
    - closest [cash machine](place_type)
    - find me somewhere to eat
- intent: GetArrivalTime
  examples: |
    - when will we arrive
    - what's my ETA
    - how much longer until we get there
    - what time do I get to [work](destination)
    - How long to the [airport](destination)?
    - are we nearly there
    - arrival time
    - how many minutes are left on this trip
    - will I be there by [six](time)
- intent: GetTraffic
  examples: |
    - how's the traffic
    - any delays ahead
    - is there traffic on the [M25](road)
    - traffic report
    - Are there any accidents on [I-95](road)?
    - what's the traffic like on the way to [work](destination)
    - is the [ring road](road) busy
    - check for congestion on my route
    - why is there a queue
- intent: AvoidOnRoute
  examples: |
    - avoid [tolls](road_type)
    - no [motorways](road_type) please
    - find a route without [ferries](road_type)
    - keep me off the [highway](road_type)
    - I don't want to take [toll roads](road_type)
    - avoid the [A40](road)
    - Reroute around [Main Street](road).
    - stay away from [dirt roads](road_type)
- intent: GetFuelLevel
  examples: |
    - how much fuel do I have
    - fuel level
    - do I need gas
    - what's my range
    - How far can I go on this tank?
    - are we low on petrol
    - how many miles until empty
    - check the fuel
    - have I got enough fuel to reach [Glasgow](destination)
- intent: GetTyrePressure
  examples: |
    - check the tyre pressure
    - are my tires ok
    - what's the pressure in the [front left](position) tyre
    - do the tyres need air
    - tire pressure
    - Is the [rear right](position) tire low?
    - show me the [front](position) tyre pressures
    - how many psi are in my tires
- intent: SetTemperature
  examples: |
    - set the temperature to [21](temperature) degrees
    - make it warmer
    - [68](temperature) degrees on the [driver](position) side
    - I'm too hot
    - cool the car down to [eighteen](temperature)
    - turn the heat up to [24](temperature)
    - Set the [passenger](position) temperature to [20.5](temperature).
    - put the AC on [seventy](temperature)
    - a bit cooler in the [back](position)
    - temperature [nineteen](temperature)
- intent: SetFanSpeed
  examples: |
    - set the fan to [3](fan_speed)
    - fan speed [two](fan_speed)
    - turn the fan up
    - lower the blower
    - put the fan on level [five](fan_speed)
    - The fan is too strong.
    - more air from the vents please
    - blower down to [1](fan_speed)
- intent: HeatSeat
  examples: |
    - turn on the seat heater
    - warm my seat
    - heat the [passenger](position) seat
    - [driver](position) seat heating on
    - set my heated seat to level [2](heat_level)
    - my seat is cold
    - Switch on the [rear](position) seat warmers.
    - seat heat [three](heat_level)
- intent: Defrost
  examples: |
    - defrost the windscreen
    - turn on the defroster
    - demist the [rear](position) window
    - the windshield is fogging up
    - clear the ice off the [front](position) glass
    - defog the windows
    - Put the demister on, please.
    - [back](position) defrost on
- intent: OpenWindow
  examples: |
    - open the window
    - roll down the [driver](position) window
    - wind the [back](position) windows down
    - open the [passenger](position) window [50](opening) percent
    - crack my window a little
    - windows down
    - Lower the [rear left](position) window.
    - can you open all the windows
    - put the [front](position) windows down [twenty](opening) percent
- intent: CloseWindow
  examples: |
    - close the window
    - roll up the [passenger](position) window
    - shut all the windows
    - windows up
    - wind my window up
    - Close the [rear](position) windows, please.
    - put the [driver](position)'s window back up
    - it's raining, shut the [back right](position) window
- intent: LockDoors
  examples: |
    - lock the doors
    - lock the car
    - lock up
    - Can you lock all the doors?
    - lock the [back](position) doors
    - put the central locking on
    - secure the car
    - make sure the [passenger](position) door is locked
- intent: OpenBoot
  examples: |
    - open the boot
    - pop the trunk
    - open the tailgate
    - Can you open the trunk for me?
    - boot open please
    - release the liftgate
    - I need to get into the boot
    - lift the rear hatch
- intent: SetCruiseControl
  examples: |
    - set cruise control to [70](speed)
    - cruise at [sixty five](speed) miles an hour
    - turn on cruise control
    - hold the speed at [50](speed) mph
    - keep this speed
    - Increase the cruise speed to [110](speed) km/h.
    - drop cruise to [fifty five](speed)
    - engage cruise
- intent: PlayMusic
  examples: |
    - play some music
    - play [Fast Car](song) by [Tracy Chapman](artist)
    - put on some [rock](genre)
    - I want to hear [Coldplay](artist)
    - play [Born to Run](song)
    - shuffle songs by [Stevie Wonder](artist)
    - Let's have some [country](genre) music.
    - can you play the song [Don't Stop Me Now](song)
    - play a [jazz](genre) playlist
    - put [mr blue sky](song) on
    - something by [rihanna](artist) please
- intent: TuneRadio
  examples: |
    - tune to [Radio 2](station)
    - put the radio on
    - switch to [101.5](frequency) FM
    - play [Classic FM](station)
    - I want to listen to [NPR](station) on the radio
    - change the station to [Capital](station)
    - Tune the radio to [ninety eight point eight](frequency).
    - go to [880](frequency) AM
    - find another radio station
- intent: NextTrack
  examples: |
    - next song
    - skip
    - skip this track
    - play the next one
    - I don't like this song, move on
    - Next track, please.
    - go forward one song
    - change the song
- intent: SetVolume
  examples: |
    - turn it up
    - volume [12](volume)
    - set the volume to [twenty](volume)
    - quieter please
    - turn the music down
    - It's too loud.
    - raise the volume to [15](volume)
    - make the radio louder
    - bring the sound down to [five](volume)
- intent: MakeCall
  examples: |
    - call [Mum](contact)
    - phone [Alex Turnbull](contact)
    - ring the [office](contact)
    - dial [07700 900456](phone)
    - Can you call [Dr Singh](contact)?
    - get my [husband](contact) on the phone
    - make a call
    - give [nina](contact) a call
    - call [555 0110](phone)
- intent: EndCall
  examples: |
    - hang up
    - end the call
    - cancel the call
    - disconnect this call
    - put the phone down
    - Hang up on [Alex](contact).
    - stop calling
    - I'm done with this call
- intent: affirm
  examples: |
    - yes
    - yeah
    - sure
    - ok
    - Yes, please.
    - go ahead
    - that's right
    - do it
    - sounds good
    - correct
- intent: deny
  examples: |
    - no
    - nope
    - No, thanks.
    - not now
    - that's wrong
    - don't do that
    - not that one
    - I don't think so
    - no way
