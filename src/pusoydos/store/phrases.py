"""Recovery phrases: everyday words, picked at random, that a player can write on paper."""

import re
import secrets
import unicodedata

LENGTH = 12
# No word begins another, so the letters alone say which words they were, however they are spaced.
# Only a phrase's hash is stored, so a word may be added here but never removed.
_WORDS = """
album anchor ankle apple apron arrow bacon bamboo banana barrel basket beard bell bench bicycle bird
blanket boat bone book bottle bracelet brick bridge broom bubble bucket butter button cabbage cabin
cactus cake camel camera candle canoe carpet carrot castle chair chalk cheese cherry chicken circle
clock cloud coconut coffee comet compass copper corn cotton crab crayon crown curtain desk diamond
doctor dolphin donkey door dragon drum duck eagle earth elbow engine envelope eraser farmer feather
fence ferry finger fire flag flute forest fork fountain frog garden garlic gate ginger giraffe glass
globe glove goat gold grape guava guitar hammer helmet hill honey hotel house island jacket jasmine
jeep jelly jungle kettle king kitchen kite koala ladder lake lamp lantern leaf lemon letter library
lion lizard lobster magnet mango marble market melon milk mirror monkey moon motor mountain mushroom
music napkin necklace needle nest noodle nurse ocean octopus olive onion orange orchid oven oyster
paddle panda papaya paper parrot peanut pencil penguin pepper piano picnic pigeon pillow pilot
pirate pizza planet pocket potato pumpkin puppy puzzle queen rabbit radio rainbow ribbon rice river
robot rocket roof rooster rope ruler saddle sailor salad salt sandal school shadow shark sheep shell
shirt shovel shrimp silver skirt snail snake soap sofa soup spider sponge spoon squid stamp star
stone storm sugar summer sunset table teacher temple tent thunder ticket tiger tomato tooth towel
tractor train tree truck trumpet tuna tunnel turtle umbrella uncle valley village vinegar violin
volcano wallet water wheel whistle window winter wolf yellow yogurt zebra zipper
"""
WORDS = tuple(_WORDS.split())
_KNOWN = re.compile(f"(?:{'|'.join(WORDS)})*")


def new_phrase() -> str:
    """No word comes twice, which would look like a mistake."""
    return " ".join(secrets.SystemRandom().sample(WORDS, LENGTH))


def _typed_words(typed: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", typed).casefold())


def letters(typed: str) -> str:
    """A phrase without its letter case, spacing, punctuation or numbering."""
    return "".join(_typed_words(typed))


def misspelled(typed: str) -> str | None:
    """The first word that is in no phrase."""
    return next((word for word in _typed_words(typed) if not _KNOWN.fullmatch(word)), None)
