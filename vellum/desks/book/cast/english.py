"""What vellum knows of English: titles, the verbs of a scene, and words that are no names."""

from typing import Literal

Sex = Literal["m", "f", ""]
"""Empty where nothing tells."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _inflected(regular: str, irregular: str) -> frozenset[str]:
    """Each verb as narration has it, in the past and the present: `cried`, `cries`."""
    forms = set(irregular.split())
    for verb in regular.split():
        if verb.endswith("y") and verb[-2] not in "aeiou":
            forms |= {f"{verb[:-1]}ied", f"{verb[:-1]}ies"}
            continue
        if verb.endswith("e"):
            forms.add(f"{verb}d")
        else:
            # With the last letter doubled too, for `nodded`. A form that is no word does no harm.
            forms |= {f"{verb}ed", f"{verb}{verb[-1]}ed"}
        forms.add(f"{verb}es" if verb.endswith(("s", "sh", "ch", "o")) else f"{verb}s")
    return frozenset(forms)


MALE_TITLES = _words(
    "mr mister master sir lord prince count duke baron earl king uncle father brother monsieur"
    " herr signor señor don tsar emperor grandpa friar"
)
WIVES_TITLES = _words("mrs lady madame madam mme frau signora señora widow")
"""With a surname, these name someone other than the surname does alone."""
FEMALE_TITLES = WIVES_TITLES | _words(
    "miss ms mistress dame princess countess duchess baroness queen aunt auntie mother sister"
    " mademoiselle mlle fräulein empress grandma granny"
)
RANKS = _words(
    "dr doctor prof professor captain capt colonel col general gen major lieutenant lt sergeant"
    " sgt corporal private admiral commander marshal inspector detective constable officer agent"
    " sheriff deputy judge reverend rev bishop nurse senator president governor mayor chief mx"
)
TITLES = MALE_TITLES | FEMALE_TITLES | RANKS | {"cousin", "hon", "honourable", "honorable"}
SURNAME_TITLES = RANKS | _words("mr mister mrs ms")
"""These stand before a surname; `Sir` or `Aunt` may stand before a first name."""
SPELT_OUT = {
    "mister": "mr",
    "doctor": "dr",
    "professor": "prof",
    "captain": "capt",
    "colonel": "col",
    "general": "gen",
    "lieutenant": "lt",
    "sergeant": "sgt",
    "reverend": "rev",
    "madame": "mme",
    "mademoiselle": "mlle",
}
ABBREVIATIONS = (*(short.title() for short in SPELT_OUT.values()), "Mrs", "Ms", "Mx", "St")
PARTICLES = _words("de du da di del della la le van von der den ter bin ibn al el")

SPEECH_VERBS = _inflected(
    "add admit agree announce answer argue ask bark beg bellow blurt breathe call chuckle command"
    " complain conclude confess continue counter cry declare demand drawl echo ejaculate enquire"
    " exclaim explain falter gasp groan growl grumble grunt hiss howl inquire insist interject"
    " interpose interrupt laugh moan mumble murmur muse mutter observe offer order persist plead"
    " promise prompt protest pursue rasp rejoin remark repeat reply respond resume retort return"
    " roar scream shout shriek sigh snap snarl sneer sob stammer suggest urge venture wail warn"
    " whisper yell",
    "said says began begins spoke speaks quoth told tells",
)
ACTION_VERBS = _inflected(
    "approach beckon blink blush bow carry chew clap clasp clear climb close clutch cough crawl"
    " cross crouch dart dash drag drop embrace enter fetch flinch flush fold follow frown fumble"
    " gaze gesture giggle glance glare grab grimace grin grip hand hesitate hug hurry jump kick"
    " kiss knock lean lift listen lower lunge march move nod open pace pause peer pick place point"
    " pour press pull push raise reach rub rush scowl scramble scratch seize shiver shove shrug"
    " shudder shuffle sip slam slap slip smile smirk sniff snatch snort spit squeeze squint stagger"
    " stare step stir stoop stop stretch stroll stumble swallow tap toss touch tug turn wait walk"
    " watch wave whistle wince wink wipe yawn",
    "ate eats bent bends came comes crept creeps drank drinks drew draws flung flings held holds"
    " knelt kneels leapt leaps leant lit lights put puts ran runs rode rides rose rises sang sings"
    " sat sits shook shakes shut shuts spat sprang springs stood stands strode strides struck"
    " strikes swung swings threw throws took takes went goes wept weeps woke wakes",
)
"""What a body does in a scene, and a corpse does not."""
MIND_VERBS = _words(
    "thought thinks knew knows felt feels saw sees heard hears wanted wants wished hoped liked"
    " loved wondered believed understood remembered meant looked looks tried wrote gave found made"
)

FUNCTION_WORDS = _words(
    "a about above across after again against ah alas all almost along already also although"
    " always am among an and another any are around as ask at be because before behind below"
    " beneath beside besides between beyond both but by call can come could dear dearest did do"
    " does down during each either even ever every except finally for from give go good had has"
    " have he hello her here hey hi him his how however if in indeed inside instead into is it its"
    " just last later let like little look maybe may me meanwhile might more most much must my"
    " near neither never next no nor not now o of off often oh ok okay old on once one only or our"
    " out outside over perhaps please poor said see shall she should since so some sometimes soon"
    " sorry still such tell than thank thanks that the their then there therefore these they this"
    " those thou though through thus thy till to today tomorrow tonight too toward towards under"
    " unless unlike until up upon was we well were what whatever when whenever where whereas"
    " whereupon whether which while who whom whose why will with within without would ye yeah yes"
    " yesterday yet you young your"
)
FOREIGN_WORDS = _words(
    "l la le les du des au aux et est je vous avec der das und ist el los las y il"
)
PLACE_WORDS = _words(
    "abbey academy alley arms avenue bank bay beach bridge building canyon cape castle cathedral"
    " chapel church city club college company cottage county court creek crescent drive farm"
    " forest fort gardens gate grange grove hall harbor harbour heights hill hills hospital hotel"
    " house inn island islands isle lake lane lodge manor market mill mire moor mont mount mountain"
    " mountains museum ocean palace park place port river road school sea square st station street"
    " terrace tor tower town university valley village way woods yard"
)
NOT_PEOPLE = _words(
    "monday tuesday wednesday thursday friday saturday sunday january february march september"
    " october november december july christmas easter god lord christ jesus heaven heavens"
    " providence nature fate fortune sir madam miss ma’am ma'am majesty highness excellency"
    " almighty your his her ladyship lordship honour honor"
)
_PET_NAMES_OF = {
    "Alexander": "Alex Sasha",
    "Anne": "Annie Nan",
    "Benjamin": "Ben Benny",
    "Catherine": "Kitty Kate Cathy",
    "Charles": "Charlie Charley",
    "Daniel": "Dan Danny",
    "David": "Dave Davy",
    "Edward": "Ed Eddie Ned Ted",
    "Elizabeth": "Lizzy Lizzie Liz Eliza Beth Betsy Bess",
    "Henry": "Harry Hal",
    "James": "Jim Jimmy Jamie",
    "John": "Jack Johnny",
    "Joseph": "Joe Joey",
    "Margaret": "Meg Maggie Peggy",
    "Michael": "Mike Mick",
    "Richard": "Dick Rick",
    "Robert": "Bob Bobby Rob",
    "Samuel": "Sam Sammy",
    "Thomas": "Tom Tommy",
    "William": "Will Bill Billy",
}
PET_NAMES = {pet: name for name, pets in _PET_NAMES_OF.items() for pet in pets.split()}


def sex_of(title: str) -> Sex:
    if title in MALE_TITLES:
        return "m"
    return "f" if title in FEMALE_TITLES else ""
