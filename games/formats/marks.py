"""For each format, a pattern that matches near the top of its files."""

import re

OHH = re.compile(r'\{\s{0,200}"ohh"\s{0,200}:')
POKERNOW = re.compile(r'(?im)^(?:[^\n]{0,60}[,;\t|])?[ "]{0,3}entry[ "]{0,3}(?:[,;\t|][^\n]{0,200})?$')
POKERNOW_JSON = re.compile(r'"(?:generatedAt|gameId|handVersion)"\s{0,200}:')
MAVENS = re.compile(r"Hand #(\d{1,20}-\d{1,9}) - (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)")
PHH = re.compile(r"(?m)^[ \t]*(?:variant|starting_stacks)[ \t]*=")
# A hand that was cut off can leave the next one's header in the middle of a line.
POKERSTARS = re.compile(
    r"(?:PokerStars(?: [A-Z]\w{1,9}){0,2}|^\"?[A-Z][A-Za-z ]{1,20}) (?:Hand|Game) #(\w{1,30}):"
    r"(?=.{0,200}(?:Limit|LIMIT|Hold'em|Omaha|PLO|ShortDeck))",
    re.MULTILINE,
)
