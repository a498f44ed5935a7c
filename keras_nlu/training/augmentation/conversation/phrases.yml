# How people string requests together, change their minds and answer a question. A language model
# wrote these tables for this project. Apache-2.0.

joiners: >-
  and, and, and, and, and, and, and, and, and, and, and, and then, and then, and then, then, then,
  and also, and also, also, plus, oh and, and after that, after that, and afterwards, but also,
  and while you're at it, and next, and finally, and lastly, oh and also, but, and one more thing,
  and when that's done, and now, but first
# Data in another language gets these: `and` and `then` in some widely spoken ones.
foreign_joiners: y, y, luego, e, e, poi, et, et, puis, und, und, dann, en, och, og, i, a, ve, dan, и

# Said between what is taken back and what replaces it.
retractions: >-
  no, no, no, i mean, i mean, i mean, sorry, sorry, no sorry, no wait, wait, wait no, actually,
  no actually, actually no, i meant, sorry i meant, no i mean, sorry i mean, or rather, no no,
  oops, oops i mean, uh no, er no, um i mean, oh no, hang on, hang on no, scratch that, correction,
  oh wait, ah no, sorry no, no not that, hmm no, or actually, or no
# Said after a request, with nothing in its place.
withdrawals: >-
  never mind, never mind, nevermind, forget it, forget it, forget that, cancel that, cancel that,
  cancel, scratch that, scrap that, ignore that, don't, don't bother, don't do that, leave it,
  skip it, i changed my mind, it doesn't matter, not now, not yet, maybe later, on second thoughts no
# These may follow a retraction, before a value but not before a verb.
replacements: make that, make it, let's say, let's do, better make it, change that to

hesitations: no, no, actually, actually no, oh wait, wait no, no wait, oh, oh no, um, hang on, sorry

# {noun} and {name} are anything; {time}, {date}, {duration} and {number} are values.
conditions: >-
  if it rains, if it's raining, if it gets cold, if it gets too hot, if it's dark, if it's sunny,
  if nobody's home, if i'm not back, if {name} calls, if {name} is still there, if i fall asleep,
  if the {noun} is open, if the {noun} goes off, if the {noun} is over {number}, if there's a {noun},
  if it drops below {number}, only if it's free, only if {name} agrees, but only if i'm out,
  but only when the {noun} is on, when i get home, when i leave, when we arrive, when i wake up,
  when it gets dark, when the sun goes down, when {name} gets here, when the {noun} is done,
  when the {noun} ends, when the {noun} starts, whenever the {noun} opens, whenever i go out,
  every time {name} rings, once i've left, once the {noun} has finished, as soon as i get there,
  as soon as the {noun} stops, unless i'm asleep, unless it's raining, unless {name} is in,
  unless the {noun} is on, as long as the {noun} is running, until i get back, until the {noun} ends
delays: >-
  in {duration}, in {duration}, in {duration}, in about {duration}, after {duration}, at {clock},
  at {clock} {half_day}, at {clock} {half_day}, at {near_hour}, until {clock}, for {duration},
  for the next {duration}, tomorrow, tomorrow morning, tomorrow at {clock}, next week, on friday,
  on sunday, later, later on, at sunset, at midnight, after dinner, every morning, every night,
  every day at {clock}, every {duration}
exceptions: >-
  except, except, except, except for, except in, but not, but not in, apart from, other than,
  besides, excluding, just not, but leave, but skip, not counting
everything: everywhere, all over, all of them, anywhere

# {value} is a slot's value, and {phrase} that value with its preposition or article.
answers: >-
  {value}, {value}, {value}, {value}, {value}, {value}, {value}, {value}, {value}, {value},
  {phrase}, {phrase}, {phrase}, {phrase}, {phrase}, {phrase}, make it {value}, make that {value},
  let's say {value}, let's do {value}, let's go with {value}, go with {phrase}, say {value},
  it's {value}, that's {value}, that would be {value}, it should be {value}, i said {value},
  i meant {phrase}, i'd say {value}, i think {value}, probably {value}, only {phrase},
  how about {phrase}, what about {phrase}, and {phrase}, and {phrase} too, also {phrase},
  {phrase} as well, {phrase} too, {phrase} instead, {phrase} also, same for {value},
  {value} is fine, {value} will do, {value} would be good, {value} should do it, {value} works,
  {value} sounds good, {value} is enough, no {phrase}, the {value} one, try {value}, just {phrase},
  put {value}, use {value}, take {value}, pick {value}, call it {value}, maybe {phrase},
  i'd like {value}, i want {value}, i'll have {value}, can we do {value}, anything {phrase},
  something {phrase}, {value} i think, {value} i suppose, {value} then, {value} if you can

dismissals: >-
  never mind, nevermind, oh never mind, forget it, forget about it, forget that, cancel, cancel that,
  undo that, scratch that, ignore that, don't bother, don't worry about it, don't do that,
  don't do anything, leave it, it doesn't matter, no thanks, not now, nothing, i changed my mind,
  i wasn't talking to you, that's not what i meant, no, nope, nah, stop, cancel it, skip it,
  i don't know, i'm not sure, no idea, dunno, i can't remember, let me think, give me a second,
  hang on, wait a moment, i'll do it later, i'll do it myself, i'll tell you later, none,
  none of them, neither, nobody, i don't want to, i don't need it any more, go away, drop it,
  what, pardon, say that again, what did you say, what do you mean, what are my options, go back
