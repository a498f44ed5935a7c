"""The tables by which a list's entries are found as a speech recogniser writes them."""

import string

from keras_nlu.text.characters import Characters
from keras_nlu.text.hearing import Hearing
from keras_nlu.text.unicode import accented_foldings

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SILENT = "'\"-.,:;!?()[]/_*"
# An ordinal is keyed as its digits and their suffix would be: "2nd" is "two" and "nd".
_SAME = (
    "&>and +>plus @>at doctor>dr mister>mr missus>mrs professor>prof saint>st street>st road>rd "
    "avenue>ave mount>mt junior>jr senior>sr okay>ok versus>vs ii>two iii>three iv>four "
    "first>onest second>twond third>threerd fifth>fiveth eighth>eightth ninth>nineth "
    "twelfth>twelveth"
)
# Capitals stand for sounds that a later rule must leave alone.
_SOUNDS = (
    "two>to too>to four>for eight>ate eigh>i ph>f v>f ght>t sch>sk chr>kr chl>kl tch>C ch>C sh>S "
    "th>T ck>k ce>se ci>si cy>si c>k qu>kw q>k x>ks z>s geo>je ge>je wr>r ^kn>^n ^h>^H h> "
    "nne$>n$ lle$>l$ tte$>t$ ine$>in$ ire$>r$ are$>ar$ y>i ee>i ea>i ie>i ei>i ai>a oo>u ou>u "
    "eri>ri"
)
_NEAR_FACTOR = 0.75


def english_hearing(characters: Characters) -> Hearing:
    units = _UNITS.split()
    names = units + [tens + unit for tens in _TENS.split() for unit in ["", *units[1:10]]]
    spoken = {str(number): name for number, name in enumerate(names)}
    spoken |= {f"0{number}": f"oh{units[number]}" for number in range(1, 10)} | {"00": "hundred"}
    spoken |= dict.fromkeys(_SILENT, "") | dict(pair.split(">") for pair in _SAME.split())
    doubles = [[2 * letter, letter] for letter in string.ascii_lowercase]
    sounds = [pair.split(">") for pair in _SOUNDS.split()] + doubles
    return Hearing(spoken, sounds, accented_foldings(characters), _NEAR_FACTOR)
