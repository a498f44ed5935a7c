# What all English assistants share: how people give, refuse and ask about orders. A language model
# wrote these tables for this project. Apache-2.0.

# Each line has verbs that can stand for one another in an order.
verbs:
  # These say little by themselves, so they never make a request into another one.
  general:
    - turn, switch, flip, flick, put
    - set, make, create, set up, put on, start, do
    - set, change, adjust, put, make, switch
    - get, fetch, grab, bring, give me, find me
    - find, locate, look for, search for, look up
    - show, display, pull up, bring up, give
    - add, put, stick, pop, include, note
    - start, begin, launch, run, activate, fire up, enable
    - go, head, drive, navigate, take, get
    - increase, raise, boost, turn up, bump up, crank up
    - decrease, lower, reduce, turn down, drop
    - buy, order, purchase, get
    - book, reserve, arrange, schedule
    - check, see, verify, look at
    - play, put on, stream, blast
    - send, drop, shoot, write
    - save, store, keep, add
    - tell, inform, notify, ask
    - choose, pick, select, use, try
    - talk, speak, chat
    - warm, heat
    - cool, chill
    - listen, hear
    - let
    - help
    - have
    - hold
    - leave
    - wake
    - remind
    - dim
    - brighten
    - roll, wind
    - tune
    - avoid, dodge
    - count
    - hang
    - light
    - power
    - connect
  # Each of these is an action of its own.
  distinct:
    - call, phone, ring, dial
    - text, message, sms
    - email, mail, fax
    - open, open up
    - close, shut
    - lock, secure, block, freeze
    - unlock, unblock, unfreeze
    - mute, silence
    - unmute
    - pause, suspend
    - resume, continue, unpause
    - skip
    - repeat, replay, loop
    - shuffle
    - rewind
    - snooze
    - postpone, delay, reschedule, push back
    - extend, prolong, lengthen
    - shorten, trim
    - rename, relabel
    - edit, correct, amend, update, modify
    - reset, restart, reboot
    - charge, recharge
    - plug in
    - unplug
    - pair, sync, link
    - install, download
    - uninstall
    - upload
    - upgrade
    - fix, repair, mend, service
    - replace, swap, exchange
    - clean, wash, wipe, dust
    - paint, decorate
    - test, inspect, diagnose
    - calibrate
    - measure, weigh
    - sell, auction
    - rent, hire, borrow
    - lend, donate
    - return, refund
    - pay, pay for, tip
    - share, forward, post
    - print, scan
    - copy, duplicate
    - back up, archive, export
    - sort, organise, organize, alphabetise
    - merge, combine
    - split, divide
    - move, transfer, relocate
    - hide, conceal
    - read, read out, recite
    - spell, pronounce
    - translate
    - describe, explain, define
    - compare
    - rate, review
    - favourite, bookmark, star, pin
    - follow, subscribe to
    - unfollow, unsubscribe from
    - report, complain about
    - record, film, photograph
    - draw, sketch
    - track, trace, monitor, watch
    - invite
    - thank, congratulate
    - answer, reply to
    - ignore, decline, reject
    - approve, accept, confirm
    - insure
    - register
    - recycle, throw away
    - fill, refill, top up
    - empty, drain
    - fold, pack, wrap
    - cook, bake, boil
    - feed, water
    - park
    - rotate, tilt
    - zoom in on, enlarge
    - highlight, underline
    - tick off, cross off
    - list
    - visit, meet
    - sing, hum
    - google, research
  # Taking an order back.
  undoing: >-
    cancel, cancel, cancel, cancel, delete, delete, remove, remove, stop, stop, end, clear, undo,
    scrap, scratch, erase, abort, disable, deactivate, dismiss, discard, kill, quit, exit, forget,
    forget about, get rid of, call off, turn off, switch off, take back, withdraw, unset, revoke,
    ditch, halt, terminate, cut

# The past tense and the participle, where they aren't regular.
irregular: >-
  begin began begun, break broke broken, bring brought brought, buy bought bought,
  choose chose chosen, come came come, cut cut cut, eat ate eaten, lose lost lost,
  do did done, draw drew drawn, drive drove driven, feed fed fed, find found found,
  forget forgot forgotten, freeze froze frozen, get got got, give gave given, go went gone,
  hang hung hung, have had had, hear heard heard, hide hid hidden, hold held held, keep kept kept,
  leave left left, lend lent lent, let let let, light lit lit, make made made, meet met met,
  pay paid paid, put put put, quit quit quit, read read read, reset reset reset, ring rang rung,
  run ran run, see saw seen, sell sold sold, send sent sent, set set set, shoot shot shot,
  show showed shown, shut shut shut, sing sang sung, speak spoke spoken, split split split,
  stick stuck stuck, take took taken, tell told told, throw threw thrown, undo undid undone,
  wake woke woken, wind wound wound, write wrote written

opposites: >-
  on off, open close, open shut, lock unlock, enable disable, activate deactivate, start stop,
  next previous, mute unmute, pause resume, block unblock, connect disconnect, show hide, buy sell,
  accept decline, end answer, subscribe unsubscribe, follow unfollow, deposit withdraw,
  extend retract, arm disarm, load unload, dock undock, pair unpair, fold unfold, fill empty,
  join leave, approve reject, allow deny

# Opposite only in an order with no slot: `lower it to ten` and `raise it to ten` ask for the same.
# A particle counts only as the last word.
directions: raise lower, increase decrease, in out, away out, up down

# What may come before an order's verb.
lead_ins: >-
  please, um, uh, er, hey, hi, ok, okay, oh, so, now, just, also, and, quickly, go ahead and,
  can you, could you, would you, will you, can we, could we, can i, could i, let's, i want to,
  i wanna, i'd like to, i would like to, i'd love to, i need to, i have to, i wish to, i want you to,
  i need you to, i'd like you to, help me

# `how do i` before one of these asks for the thing itself.
seeking: get, go, find, locate, look, search, see, reach, navigate, drive, head, take, make, say, cook

# Orders that ask a question.
asking: check, tell me, show, display, view, list, give me my, give me the, get my

determiners: the, my, a, an, our, some, this, that, these, those, any, all, every, another, your
prepositions: >-
  to, for, in, on, at, from, with, by, of, about, into, onto, near, under, as, until, till, around,
  off, up, down, out, over, back, along, without, through, after, before, past, like, than
pronouns: >-
  i, me, you, we, us, it, he, she, they, him, her, them, his, their, there, here, mine, myself,
  everything, something, anything, nothing, one, someone
auxiliaries: >-
  is, are, was, were, am, be, been, do, does, did, has, have, had, will, would, can, could, should,
  shall, may, might, must, isn, aren, wasn, doesn, didn, hasn, haven, won, don
question_words: what, whats, when, where, who, which, why, how, whose
other_function_words: >-
  and, or, but, so, if, because, while, then, not, no, never, please, thanks, now, again, too, just,
  more, any, very, really, right, away, bit, little, s, t, d, m, ll, re, ve, saying, called, named,
  today, tomorrow, tonight, yes, ok, okay, um

# In the frames below, {do}, {doing}, {did} and {done} are an order in those forms of its verb, and
# {rest} is what follows its verb. {thing} is something that the intent is about, {undo} a verb of
# undoing, {other} another action, and {noun} anything else.

# Other ways to give the same order.
requests:
  - can you {do}
  - could you {do}
  - could you possibly {do}
  - would you be able to {do}
  - are you able to {do}
  - do you think you could {do}
  - is it possible to {do}
  - is there any way you can {do}
  - any chance you could {do}
  - i was wondering if you could {do}
  - it would be great if you could {do}
  - i'd appreciate it if you'd {do}
  - i'd like you to {do}
  - i want you to {do}
  - i need you to {do}
  - i'd like to {do}
  - i want to {do}
  - i need to {do}
  - i'd better {do}
  - i ought to {do}
  - i think we should {do}
  - we might as well {do}
  - you can {do} now
  - you'd better {do}
  - let's {do}
  - can we {do}
  - shall we {do}
  - it's time to {do}
  - make sure you {do}
  - be sure to {do}
  - remember to {do}
  - don't forget to {do}
  - do not forget to {do}
  - why don't you {do}
  - why not {do}
  - can't you just {do}
  - won't you {do}
  - you couldn't {do} could you
  - i don't suppose you could {do}
  - if it's not too much trouble {do}
  - go on and {do}
  - try to {do}
  - how about you {do}
  - how about {doing}
  - what about {doing}
  - do you fancy {doing}
  - would you object to {doing}
  - i'd love it if you {did}
  - it's about time you {did}
  - i said {do}

# Other ways to ask the same question.
inquiries: >-
  tell me, can you tell me, could you tell me, do you know, do you happen to know, i wonder,
  i'd like to know, i want to know, i need to know, any idea, let me know, i was wondering,
  can you check, find out, just checking, remind me, i'm curious, i don't know, i'm not sure

# What people say around a request. None changes it, and some hold a negative word.
asides: >-
  i'm running late, i'm in a hurry, i'm busy, my hands are full, i've got my hands full,
  i can't do it myself, i can't be bothered to get up, i don't have much time, i haven't got all day,
  i'm not at home, i'm not feeling great, i won't be long, i don't want to forget, i nearly forgot,
  i keep forgetting, before i forget, before we go, before it's too late, while you're at it,
  while i think of it, now that i think about it, come to think of it, on second thoughts, as usual,
  like last time, it's been a long day, it's been ages, it's getting late, it's important,
  it's not urgent, no rush, no hurry, no pressure, don't take too long, don't ask why,
  sorry to bother you, sorry to keep asking, i hate to ask, i know i asked before, i've had enough,
  i'm exhausted, i'm so tired, i've just got in, we've just arrived, we're about to leave,
  we have guests coming, the kids are asleep, the kids are driving me mad, the dog is going crazy,
  my boss is waiting, i promised i would, i've got a big day ahead, i have a lot on,
  there's a lot to do, nobody else will, it can't wait, that would really help, you know the drill,
  i suppose, go on then, here we go, this is ridiculous, oh dear, oh no, good grief, ugh,
  you're a star, be quick about it, real quick, straight away, right now, for me, for us,
  when you have a moment, whenever you're ready, if you'd be so good, if that's alright with you,
  i've made up my mind, i've been meaning to ask, i've finished now, we're all set, just this once

near_misses:
  negation:
    - don't {do}
    - don't {do}
    - don't {do}
    - dont {do}
    - dont {do} again
    - do not {do}
    - do not {do}
    - please don't {do}
    - no don't {do}
    - don't {do} yet
    - don't {do} after all
    - don't ever {do}
    - don't you dare {do}
    - whatever you do don't {do}
    - make sure you don't {do}
    - never {do}
    - nobody asked you to {do}
    - there's no reason to {do}
    - it's best not to {do}
    - we're not supposed to {do}
    - you're not allowed to {do}
    - we can't {do} yet
    - it's too early to {do}
    - avoid {doing}
    - i'm against {doing}
    - never {do} again
    - let's not {do}
    - better not {do}
    - try not to {do}
    - can you not {do}
    - could you please not {do}
    - no need to {do}
    - there's no need to {do}
    - you don't need to {do}
    - you don't have to {do}
    - you needn't {do}
    - you shouldn't {do}
    - you mustn't {do}
    - i don't want to {do}
    - i don't want you to {do}
    - i do not want to {do}
    - i don't need you to {do}
    - i no longer want to {do}
    - i'm not going to {do}
    - i'm not asking you to {do}
    - i didn't ask you to {do}
    - i didn't say {do}
    - i didn't mean to {do}
    - i never told you to {do}
    - i told you not to {do}
    - i'd rather not {do}
    - i'd prefer not to {do}
    - i'd rather you didn't {do}
    - don't bother {doing}
    - don't go {doing}
    - quit {doing}
    - hold off on {doing}
    - there's no point {doing}
    - forget about {doing}
    - never mind {doing}
    - no more {doing}
    - don't touch the {thing}
    - don't change the {thing}
    - leave the {thing} alone
    - leave the {thing} as it is
  refusal:
    - i don't want the {thing}
    - i don't want a {thing}
    - i don't want any {thing}
    - i don't need a {thing}
    - i don't need the {thing} any more
    - i won't be needing the {thing}
    - we no longer need the {thing}
    - no {thing}
    - no {thing} thanks
    - not the {thing}
    - no need for a {thing}
    - never mind the {thing}
    - i've changed my mind about the {thing}
  cancellation:
    - "{undo} {rest}"
    - "{undo} {rest}"
    - "{undo} {rest}"
    - "{undo} the {thing}"
    - "{undo} my {thing}"
    - "{undo} my {thing}"
    - "{undo} that {thing}"
    - "{undo} {thing}"
    - "{undo} all my {thing}s"
    - "{undo} the last {thing}"
    - "{undo} the {thing} i asked for"
    - "{undo} the {thing} {detail}"
    - "{undo} my {thing} {detail}"
    - "{undo} the {thing} {detail}"
    - "{undo} my {value} {thing}"
    - "{undo} the {value} {thing}"
    - "{undo} {value} from my {thing}"
    - take {value} off the {thing}
    - i want the {thing} cancelled
    - turn off the {thing}
    - turn the {thing} off
    - switch the {thing} off
    - "{thing} off"
    - stop {doing}
    - you can stop {doing}
    - that's enough {thing}
  question:
    - did you {do}
    - did you {do}
    - did i {do}
    - did i already {do}
    - did anyone {do}
    - did you remember to {do}
    - didn't you {do}
    - have you {done}
    - have you {done} yet
    - have i {done}
    - has anybody {done}
    - who {did}
    - when did i {do}
    - when did i last {do}
    - what time did you {do}
    - why did you {do}
    - why didn't you {do}
    - how often do i {do}
    - how many times did i {do}
    - are you still {doing}
    - why are you {doing}
    - is the {thing} on
    - is the {thing} off
    - is {thing} on
    - is {thing} {state}
    - is my {thing} on
    - is the {thing} {state}
    - is the {thing} {state} at the moment
    - are all the {thing}s {state}
    - what {noun} is the {thing} on
    - is my {thing} still on
    - are the {thing}s on
    - is the {thing} {state}
    - is my {thing} {state}
    - is the {thing} still {state}
    - are the {thing}s {state}
    - was the {thing} {state}
    - has the {thing} been {state}
    - is the {thing} {detail} {state}
    - did i leave the {thing} {state}
    - is the {thing} set {detail}
    - is there a {thing} {detail}
    - do i have a {thing} {detail}
    - do i have any {thing}s
    - have i got any {thing}s
    - is {value} on my {thing}
    - is {value} {state}
    - has {value} {happened}
    - did {value} get my {thing}
    - where is {value} now
    - who is {value}
    - what's {value}'s {noun}
    - what's the {thing} set to
    - what's the {thing} at
    - what is my {thing}
    - what's on my {thing}
    - what's in the {thing}
    - what {thing} is this
    - what {thing}s do i have
    - which {thing}s are {state}
    - what was the last {thing}
    - what colour is the {thing}
    - what time is my {thing}
    - when is my next {thing}
    - when does the {thing} finish
    - who is the {thing} from
    - why is the {thing} {state}
    - how many {thing}s are there
    - how many {thing}s have i got
    - how long is left on the {thing}
    - how long has the {thing} been {state}
    - how high is the {thing}
    - how much does the {thing} cost
    - how does the {thing} work
    - tell me if the {thing} is {state}
    - check whether the {thing} is {state}
  supposition:
    - how do i {do}
    - how do i {do}
    - how do you {do}
    - how would i {do}
    - do you know how to {do}
    - what happens if i {do}
    - what would happen if i {did}
    - what if we {did}
    - is it safe to {do}
    - how long does it take to {do}
  other_action:
    - "{other} {rest}"
    - "{other} {rest}"
    - "{other} the {thing}"
    - "{other} my {thing}"
    - "{other} the {thing} {detail}"
    - "{other} {value}"
    - "{other} a new {noun} for the {thing}"
  remark:
    - the {thing} is broken
    - my {thing} isn't working
    - the {thing} keeps {trouble}
    - the {thing} was {state} all night
    - i love this {thing}
    - the {thing} needs a new {noun}
    - there's a {noun} in the {thing}
    - the {thing} was awful yesterday
    - "{thing}s are so expensive"
    - my father used to {do}
    - that's a nice {thing}
    - i lost my {thing}
    - we bought a new {thing}
    - thanks for the {thing}
    - thanks for {doing}
    - i already {did}
    - i {did} yesterday
    - i've just {done}
    - my neighbour {did} last week
    - somebody {did} earlier
    - she never remembers to {do}
    - "{value} has {happened}"
    - "{value} is my favourite"

words:
  state: >-
    on, off, open, closed, shut, locked, unlocked, running, working, active, set, ready, done,
    finished, sent, saved, booked, connected, enabled, playing, going, switched on, turned off
  happened: >-
    replied, answered, arrived, called back, left, moved, finished, changed, started, gone, been in touch
  trouble: flickering, beeping, buzzing, breaking, crashing, rattling, leaking, sticking, squeaking
  noun: >-
    table, taxi, pizza, calendar, meeting, appointment, password, wallpaper, ringtone, bluetooth,
    wifi, camera, photo, video, film, podcast, audiobook, game, quiz, joke, story, poem, recipe,
    email, voicemail, invoice, receipt, bill, budget, payment, subscription, account, profile,
    playlist, album, note, diary, document, spreadsheet, folder, browser, website, map, ticket,
    flight, hotel, train, parcel, delivery, present, card, flowers, cake, coffee, bath, shower,
    curtains, blinds, gate, fence, roof, sunroof, mirror, drawer, cupboard, bonnet, wipers, horn,
    engine, battery, printer, keyboard, screen, font, language, date, clock, stopwatch, calculator,
    torch, compass, workout, diet, prescription, haircut, dentist, lesson, homework, exam, party,
    holiday, wedding, birthday, address, nickname, signature, record, goal, score, news, horoscope,
    lottery, stocks, mortgage, insurance, tax, salary, laundry, dishes, rubbish, lawn, plants, cat,
    dog, baby, bike, umbrella, keys, wallet, shoes, coat, reminder, alarm, timer, list, window, door,
    lights, volume, brightness, speed, mood, pace, trap, fire, subtitles, notifications, updates

# Words that a recogniser writes for one another.
homophones: >-
  to too two, for four, a uh, the thee, some sum, their there, there their, your yore, right write,
  ring wring, new knew, no know, by buy, here hear, one won, on an, in inn, and an, off of, of off,
  set sat, send sent, call cool, weather whether, would wood, close clothes, pause paws, wake weak,
  add ad had, time thyme, route root, way weigh, hour our, week weak, male mail, where wear,
  which witch, whats watts, read red, blue blew, please pleas, meet meat, see sea, be bee, high hi,
  night knight, wait weight, break brake, check cheque, cell sell, lights lites, turn tern, me my

# What people put into a free-text slot. {name}, {time}, {date}, {duration} and {number} are values.
free_text:
  message: >-
    i'm running late, i'll be there in {duration}, i'll be home at {time}, see you at {time},
    see you {date}, i can't make it {date}, i won't be back until {time}, don't wait for me,
    don't forget the {noun}, do not touch the {noun}, please call me back, call me when you land,
    call {name} when you can, ring me {date}, can you bring the {noun}, can we meet {date} at {time},
    are you free {date}, are we still on for {date}, where are you, what time does it start,
    how did the {noun} go, did you find the {noun}, have you seen my {noun}, is the {noun} ready,
    the {noun} is cancelled, the {noun} has moved to {date}, the {noun} is in the {noun},
    cancel the {noun}, stop worrying, never mind about the {noun}, no problem, not today sorry,
    yes that works for me, sounds good, on my way, leaving now, nearly there, well done, good night,
    happy anniversary, congratulations on the new {noun}, thanks for the {noun}, thank you so much,
    sorry about {date}, i love you, i miss you, hope you feel better soon, get well soon,
    we're out of {noun}, we need {number} more, we got here safely, we're stuck in traffic,
    {name} says hello, {name} is coming too, tell {name} i said hi, ask {name} about the {noun},
    i left the {noun} with {name}, i've booked the {noun} for {time}, i'm at the {noun},
    i'm not coming, i haven't got the {noun}, it's going to rain, there's food in the fridge,
    dinner's ready, the door is open, she isn't here yet, he's gone to the {noun},
    let me know when you're done, let's do it {date}, pick me up at {time}, wait outside,
    my number is {number}, remind me to bring the {noun}, send me the {noun}, it starts at {time}
  task: >-
    call {name}, ring {name} back, text {name} about the {noun}, email {name} the {noun},
    ask {name} for the {noun}, pick up {name}, pick {name} up from the {noun}, meet {name} for lunch,
    buy a {noun}, buy {noun} and {noun}, get {name} a {noun}, take the {noun} back, book the {noun},
    cancel the {noun}, cancel my {noun}, stop at the {noun}, turn off the {noun}, switch the {noun} on,
    pay the {noun}, check the {noun}, charge my {noun}, feed the cat, walk the dog, take my medicine,
    put the {noun} in the {noun}, bring the {noun} to work, go to the {noun}, leave for the {noun},
    order more {noun}, finish the {noun}, look for my {noun}, stretch, drink some water, lock up
  aside: >-
    i'm not using the {noun}, i can't find my {noun}, i can't see the {noun} from here,
    i don't want to miss the {noun}, i don't like the {noun}, i'm worried about the {noun},
    i've got the {noun} coming up, i'm on my way to the {noun}, i've just finished the {noun},
    i'm in the middle of the {noun}, i get nervous about the {noun}, i'm sick of the {noun},
    we haven't done the {noun} yet, we're going to be late for the {noun}, we've been at the {noun},
    the {noun} is nearly over, the {noun} took ages, the {noun} isn't what it was,
    my {noun} is playing up, there's a {noun} on the way, it looks like the {noun} is done,
    i think {name} has gone, {name} will be here soon, {name} keeps going on about it,
    {name} asked me to, {name} isn't happy, you know what {name} is like, i told {name} i would,
    before i {verb} the {noun}, so i don't {verb} the {noun}, since i have to {verb} the {noun},
    while i {verb} the {noun}, after all that {noun}, what a {noun}, because of the {noun}
  topic: >-
    the {noun}, my {noun}, {name}'s {noun}, the {noun} with {name}, {noun} {noun}, lunch with {name}
  title: >-
    don't {verb} me, don't {verb} the {noun}, don't stop the {noun}, never {verb} again,
    no more {noun}, stop the {noun}, not my {noun}, is this {noun}, who {verb}s the {noun},
    i can't {verb}, i don't want to {verb}, what's my {noun}, {verb} me maybe, nothing but {noun},
    this is {word} {word}, i am {word}, we are the {word}, you and me, you're my {word}, all my {word},
    here comes the {word}, when the {word} {verb}s, how to {verb} a {word}, it's a {word} {word},
    let it {verb}, {verb} my {word}, {verb} it like {name}, in the {word} of {word}, on the {word},
    to {word} with {word}, one more {word}, so {word}, our {word} {word}, now and {word}, {word} for you
  name_of_thing: >-
    {word} {word}, {word} {word} {word}, {word} of {word}, {word} of the {word}, {word} of a {word},
    {word} {word} of {word}, {word} of {word} {word}, {word} and {word}, {word} and the {word},
    {word} in the {word}, {word} in {word}, {word} on the {word}, {word} to {word}, {word} for {word},
    {word} from {word}, {word} with no {word}, {word} at the {word} {word}, {name}'s {word},
    {word} who {verb}s, {word} is {word}, {word} - {word} {word}, {word} {word} 2
  name: >-
    anna, ben, carlos, chloe, dev, elena, grace, hassan, ian, jess, kofi, lucy, mei, nina, olu, paul,
    priya, rosa, sam, tom, yuki, mum, dad, mom, grandma, my brother, the doctor, the landlord
given_names: >-
  anna, ben, carlos, chloe, dev, elena, hassan, ian, jess, lucy, mei, nina, paul, priya, rosa, sam,
  tom, yuki, omar, ravi, ivan, jack
titles: mr, mr., mrs, mrs., dr., ms, miss, dr, doctor, mister, professor, uncle, aunt, auntie
# Said before an amount or a time, and no part of it.
hedges: about, around, roughly, approximately, exactly, like, maybe, just
