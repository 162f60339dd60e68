"""Model-written prose in several languages, for tests of encodings."""

POLISH = (
    "Późnym wieczorem żona przewoźnika zeszła nad rzekę. Łódź kołysała się przy brzegu, a księżyc "
    "świecił nad łąką. Nikt nie wiedział, dokąd odpłynął jej mąż ani kiedy wróci do domu."
)
CZECH = (
    "Pozdě večer sešla převozníkova žena k řece. Loďka se houpala u břehu a měsíc svítil nad "
    "loukou. Nikdo nevěděl, kam její muž odplul, ani kdy se konečně vrátí domů."
)
RUSSIAN = (
    "Поздно вечером жена паромщика спустилась к реке. Лодка качалась у берега, и луна светила над "
    "лугом. Никто не знал, куда уплыл её муж и когда он вернётся домой."
)
CHINESE = (
    "深夜，船夫的妻子走到河边。小船在岸边摇晃，月亮照在草地上。"
    "没有人知道她的丈夫去了哪里，也没有人知道他什么时候回家。"
)
FRENCH = (
    "Tard dans la soirée, la femme du passeur descendit à la rivière. «\xa0Où est-il allé\xa0» "
    "demanda-t-elle. Personne ne savait s’il était déjà arrivé, ni même s’il reviendrait cet été."
)
GERMAN = "„Der Fluß ist groß“, sagte die Fährfrau. »Ich weiß«, rief er müde über die Böschung."
PORTUGUESE = "“NÃO”, disse a irmã. “Amanhã…” À noite, a embarcação já não estava lá. É a maçã."
ICELANDIC = "Það var síðla kvölds þegar kona ferjumannsins gekk að ánni. „Þú ert á leið í bæinn.“"
ENGLISH = "“I don’t know,” said the ferryman’s wife—and she didn’t. “He’ll come when he’s ready.”"

CODE_PAGES = {
    "Polish": (POLISH, "cp1250", "Windows-1250"),
    "Czech": (CZECH, "cp1250", "Windows-1250"),
    "Russian": (RUSSIAN, "cp1251", "Windows-1251"),
    "Chinese": (CHINESE, "gbk", "GB18030"),
    "French": (FRENCH, "mac-roman", "MacRoman"),
    "English": (ENGLISH, "mac-roman", "MacRoman"),
}
"""The prose, a code page that it may be saved in, and vellum's name for that."""


def misread(text, encoding="utf-8"):
    """What is left of a text that was saved in this encoding and opened as Windows-1252."""
    return text.encode(encoding).decode("cp1252", "ignore")


LIGHTLY_ACCENTED = [
    (
        "It was late and she left the café. He did not follow. The rain had not stopped.",
        "mac-roman",
    ),
    ("She was naïve, and her fiancé knew it.", "mac-roman"),
    ("He played his rôle well.", "mac-roman"),
    ("Rekao je da će doći sutra u grad.", "cp1250"),
    ("Ea a plecat acasă după masă.", "cp1250"),
    ("Késő volt, és a nő elment. Az eső reggel óta nem állt el.", "cp1250"),
]
SHORT_WESTERN = [
    "She left the café.",
    "He said—no.",
    "Acme™ ran north–south at 20°C.",
    "Il est allé à Noël.",
    "Viele Grüße aus Köln.",
    "¿Qué pasó? El niño comió mañana.",
    "A irmã não está.",
    "Ég fór í bæinn.",
]
