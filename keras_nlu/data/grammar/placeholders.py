"""English values for the bare slots of templates whose data gives none. Model-written."""

import re

_BY_TYPE = {
    "number": "3|seven|12|twenty five|40|two|a hundred|9|sixteen|250",
    "ordinal": "first|2nd|third|fifth|10th|second|twentieth|4th",
    "percentage": "50%|ten percent|75 percent|20%|thirty five percent|100%",
    "temperature": "21 degrees|nineteen degrees|70°F|18 degrees celsius|sixty eight degrees|23°",
    "duration": "ten minutes|an hour|45 seconds|two hours|half an hour|3 days|90 minutes",
    "time": "7 am|noon|half past six|9:15 pm|eight o'clock|18:30|six thirty|midnight",
    "date": "today|tomorrow|friday|next monday|march 3rd|june 21|sunday|the day after tomorrow",
    "period": "this weekend|next week|tomorrow morning|tonight|the next three days|last month",
    "email": "sam@example.com|ana.lee@example.org|kim at example dot com|info@example.net",
    "phone": "555-010-2299|555 0143|07700 900123|five five five oh one two two|(555) 010-7788",
    "text": "dinner is ready|I am on my way|cheap flights to Rome|water the plants|blue moon",
    "datetime": "tomorrow at 7|at noon|on friday at 3 pm|at 9:15|tomorrow|in ten minutes",
}
# The first row with a word of the entity's name wins, so narrow kinds come before broad ones.
_BY_WORD = {
    "album": "Abbey Road|Blue|Kind of Blue|Rumours|Back to Black|Discovery|Purple Rain|Thriller",
    "song recording track": "Hey Jude|Jolene|Take Five|Imagine|Dancing Queen|Let It Be|Halo",
    "artist musician band singer": "Adele|Miles Davis|the Beatles|Nina Simone|Queen|Daft Punk",
    "genre": "jazz|rock|hip hop|classical|country|soul|heavy metal|folk",
    "movie film video": "Casablanca|Spirited Away|Alien|The Third Man|Toy Story|Up",
    "city location place": "Paris|New York|Nairobi|Osaka|San Diego|Leeds|Buenos Aires|Delhi",
    "country": "France|Japan|Kenya|Brazil|New Zealand|Canada|South Korea",
    "color colour": "red|blue|warm white|green|orange|purple|light pink",
    "money currency": "$20|ten euros|5 dollars|£3.50|fifty pounds|200 yen",
    "floor": "upstairs|downstairs|ground|first|second|basement|top",
    "area room zone": "kitchen|living room|bedroom|garage|office|hallway|dining room|bathroom",
    "timer": "pizza|tea|laundry|pasta|egg|workout|oven",
    "item food": "milk|apples|brown rice|coffee|olive oil|bread|washing powder",
    "command": "turn off the lights|open the blinds|lock the door|pause the music|start the fan",
    "message": "dinner is ready|I am on my way|time to go|the taxi is here|call me back",
    "person contact first given last author actor": "Maria|Noor|Sam Lee|Kenji|Anna Novak|Tom",
    "device": "desk lamp|ceiling light|TV|fan|coffee maker|front door|bedside lamp|heater",
}
_ANY = "blue moon|garden party|holiday|the old bridge|project alpha|coffee|summer|north star"
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def placeholders(kind: str | None, *names: str) -> list[str]:
    """Values of a slot type or, without one, of the kind that one of `names` suggests."""
    if kind is not None and kind != "text":
        return _BY_TYPE[kind].split("|")
    for name in names:
        words = {word.lower() for word in _WORD.findall(name)}
        for cues, values in _BY_WORD.items():
            if words.intersection(cues.split()):
                return values.split("|")
    return (_ANY if kind is None else _BY_TYPE[kind]).split("|")
