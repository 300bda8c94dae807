"""Made-up words, as sequences of English phonemes, so that every voice pronounces them alike."""

import numpy as np

Word = tuple[str, ...]
"""ARPAbet symbols. The stressed vowel ends in 1."""

FAMILY = 5
"""Words are generated in families of this many, which sound alike."""


def _table(text: str) -> dict[str, list[str]]:
    return {symbol: spellings for symbol, *spellings in (entry.split("/") for entry in text.split())}


VOWELS = _table(
    "aa/ɑː/A: ae/æ/a ah/ʌ/V ao/ɔː/O: aw/aʊ/aU ay/aɪ/aI eh/ɛ/E er/ɜː/3: ey/eɪ/eI ih/ɪ/I iy/iː/i: "
    "ow/oʊ/oU oy/ɔɪ/OI uh/ʊ/U uw/uː/u: ax/ə/@"
)
CONSONANTS = _table(
    "b/b/b ch/tʃ/tS d/d/d dh/ð/D f/f/f g/ɡ/g hh/h/h jh/dʒ/dZ k/k/k l/l/l m/m/m n/n/n ng/ŋ/N p/p/p r/ɹ/r "
    "s/s/s sh/ʃ/S t/t/t th/θ/T v/v/v w/w/w y/j/j z/z/z"
)
"""Each ARPAbet symbol in IPA and in eSpeak's notation."""

SINGLE = "b,ch,d,dh,f,g,hh,jh,k,l,m,n,p,r,s,sh,t,th,v,w,y,z,t,n,l,r,s,k,d,m"
ONSETS = f"{SINGLE},{SINGLE},,,,,,b l,b r,d r,f l,f r,g l,g r,k l,k r,k w,p l,p r,s k,s l,s m,s n,s p,s t,t r"
MIDDLES = f"{SINGLE},{SINGLE},k s,m p,n d,n t,s t,r k,r m,l t,l v,ng g,s p,p l,t r,k y"
CODAS = ",,,,,,,,b,ch,d,f,g,k,k s,l,l d,m,m p,n,n d,ng,n t,p,r,s,sh,s t,t,th,v,z,n,t,s,r"
STRESSED = ",".join(f"{vowel}1" for vowel in VOWELS if vowel != "ax")
UNSTRESSED = "ax,ax,ax,ih,ih,iy,iy,er,ow,ey,eh,uw"
"""Choices between commas. Some are empty, and the common ones are repeated."""
DIGITS = "z ih1 r,z iy1 r,w ah1 n,t uw1,th r iy1,f ao1 r,f ay1 v,s ih1 k s,s eh1 v,ey1 t,n ay1 n"
"""No word starts like one of these, because spoken digits are in the evaluation data."""


def similar_words(rng: np.random.Generator) -> list[Word]:
    """A family of words of one to three syllables. Each keeps about half the sounds of the one before."""
    syllables = rng.choice([1, 2, 3], p=[0.4, 0.4, 0.2])
    stressed, parts = rng.integers(syllables), [ONSETS]
    for syllable in range(syllables):
        parts += [STRESSED if syllable == stressed else UNSTRESSED, MIDDLES]
    parts[-1] = CODAS
    sounds: list[str] = [rng.choice(part.split(",")) for part in parts]
    words: list[Word] = []
    while len(words) < FAMILY:
        for index in np.flatnonzero(rng.random(len(parts)) < 0.55):
            sounds[index] = rng.choice(parts[index].split(","))
        word = tuple(" ".join(sounds).split())
        if len(word) > 1 and word not in words and not " ".join(word).startswith(tuple(DIGITS.split(","))):
            words.append(word)
    return words


def in_ipa(word: Word) -> str:
    return _spelt(word, 0, "ˈ")


def in_espeak(word: Word) -> str:
    return _spelt(word, 1, "'")


def _spelt(word: Word, notation: int, stress: str) -> str:
    symbols = VOWELS | CONSONANTS
    return "".join(stress * each.endswith("1") + symbols[each.removesuffix("1")][notation] for each in word)
