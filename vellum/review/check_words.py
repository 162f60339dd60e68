"""Check words: drawing them for a text, and finding them in a reply."""

from collections.abc import Iterator

from vellum.core.patterns import regex

# Things that stir no opinion, are spelt in one way, and seldom come up in a story.
_WORDS = """
abacus acorn albatross alder almond alpaca amethyst anchovy anvil apricot armadillo artichoke aspen
avocado azalea badger bagel bagpipe balsa bamboo banjo barley barnacle basalt basil bassoon beaver
beetroot begonia beryl bison bobbin bobcat bonsai bracken bramble broccoli bugle burlap buttercup
cactus calico camellia canary canoe caramel cardamom caribou carrot cashew catfish catkin cauldron
cedar celery cello cheetah chestnut chickpea chipmunk chisel chutney cicada cinnamon clarinet
clementine clover cobalt coconut condor coriander cormorant cornet cougar coyote cranberry crayfish
crayon crocus croquet crumpet cucumber cumin curlew custard cymbal cypress daffodil dahlia damson
dandelion denim dingo dolphin domino dormouse dragonfly dulcimer dumpling easel egret elk emu endive
falcon feldspar fennel ferret finch firefly fjord flamingo flannel flax foxglove fresco gannet
garnet gazebo gazelle gecko geranium gerbil geyser gherkin gibbon gingham giraffe gondola gooseberry
gopher gourd granola graphite guava gypsum haddock halibut hammock hamster harmonica hawthorn
hazelnut hedgehog heron herring hibiscus hickory honeycomb hyacinth ibex ibis igloo iguana impala
indigo jackdaw jaguar jasmine jigsaw juniper kangaroo kayak kazoo kelp kestrel kimono kingfisher
kiwi koala kumquat ladle lagoon lantern lapwing larch lasso lemur lentil lettuce lichen lilac limpet
linnet llama lobster lotus lychee lynx macaroon mackerel magnolia magpie mallard mallet manatee
mandolin mango maple marigold marimba marmot marzipan meerkat melon meringue mica millet minnow
mongoose moose mosaic muffin mulberry muslin mussel myrtle narwhal nectarine newt noodle nougat
nutmeg oboe obsidian ocelot octopus okra onyx opal orchid oregano origami osprey ostrich otter
pagoda pancake panda papaya paprika papyrus parakeet parsley parsnip partridge pecan pelican penguin
peony persimmon petunia pewter pheasant piccolo pineapple pistachio platypus plover pomegranate
poncho poplar porcupine porpoise pretzel primrose puffin pumice pumpkin quail quartz quince quinoa
raccoon radish raisin raspberry redwood reindeer rhubarb risotto rowan saffron salamander sandpiper
sapphire sardine satsuma saxophone scallop seahorse sequoia sesame sextant shallot sherbet sitar
skylark sorbet sorrel spatula spinach spruce starfish starling sturgeon sundial sunflower sycamore
tadpole tamarind tambourine tangerine tapioca tapir tarragon teak thimble thistle thyme toboggan
toffee topaz tortoise toucan trellis trombone trowel truffle tuba tulip tundra turmeric turnip
ukulele vanilla vole waffle wallaby walnut walrus warbler watercress weasel whelk wisteria wombat
woodpecker wren xylophone yak yam yucca zebra zinc zither
"""
_LABEL = r"""[*_`"']{0,3} check [ \\_-]{0,2} words [*_`"']{0,3}"""
_ONE_WORD = r"""[*_`"'“‘]{0,4} (?: check\ word: \ * )? [a-z]++ [*_`"'”’.]{0,4}"""
_LISTING = regex(
    rf"""(?imx)
      # In brackets, anywhere and over any lines: check_words: [acorn, "Badger"]
      (?: ^ [^\w\n]{{0,12}} )? {_LABEL} \ * [:=] [*_`\s]{{0,12}}
      \[ (?P<bracketed> [^\]:]*+ ) \] (?: [^\w\n]*+ $ \n? )?
      # As a list on the lines below.
    | ^ [^\w\n]{{0,12}} {_LABEL} \ * :? [*_ \t\r]*+ \n \s*+
      (?P<below> (?: [ \t]*+ (?: [-*+•] | \d+[.)] )? \ *
                     {_ONE_WORD} (?: ,\ * {_ONE_WORD} )*+ ,? [ \t\r]*+ $ \n? )++ )
      # On the rest of its line: **Check words:** acorn, badger
    | ^ [^\w\n]{{0,12}} {_LABEL} \ * [:=] (?P<beside> .*+ ) \n?
    """
)
_WORD = regex(r"[a-z]+")
_MARK = regex(r"CHECK WORD: *([A-Za-z]+)")


def line_for(word: str) -> str:
    return f"CHECK WORD: {word}"


def lookalikes(text: str) -> list[str]:
    """The words of any lines in the work itself that a reader would take for check words."""
    return sorted({word.lower() for word in _MARK.findall(text)})


def words_in(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def drawn(seed: str, text: str) -> Iterator[str]:
    """Yields different words, at random, that are nowhere in the text.

    One seed always gives the same words, so they need not be stored where they could be copied.
    """
    from itertools import chain, permutations
    from random import Random

    words = _WORDS.split()
    Random(seed).shuffle(words)
    taken = words_in(text)
    compounds = map("".join, permutations(words, 2))  # For a text that uses nearly all of them.
    return (word for word in chain(words, compounds) if word not in taken)


def listed_in(reply: str) -> set[str]:
    """The words that a reply lists as its check words, in whatever case or kind of list."""
    lists = (found[found.lastgroup or 0] for found in _LISTING.finditer(reply))
    return words_in(" ".join(lists)) - {"check", "word"}


def without_list(reply: str) -> str:
    """The reply less its check words, which are no part of what it says about the work."""
    return _LISTING.sub("", reply)
