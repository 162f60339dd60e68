"""Japanese text in Aozora Bunko's notation. The sample is model-written."""

STORY = """\
港の話
山田某

-------------------------------------------------------
【テキスト中に現れる記号について】

《》：ルビ
-------------------------------------------------------

［＃５字下げ］一［＃「一」は中見出し］

　朝、小さな｜渡し船《フェリー》が港《みなと》を出た。
　だれ［＃「だれ」に傍点］も※［＃「てへん＋劣」、第3水準1-84-77］がなかった。

［＃５字下げ］二［＃「二」は中見出し］

　船は夕方に帰った。

底本：「見本」
"""


def test_ruby_stress_and_headings_are_kept_and_the_notes_are_accounted_for(bring):
    brought = bring(STORY)
    assert (brought.data["title"], brought.data["author"]) == ("港の話", "山田某")
    assert (brought.headings, brought.data["language"]) == (["一", "二"], "ja")
    assert brought.body().split("\n\n") == [
        "朝、小さな<ruby>渡し船<rt>フェリー</rt></ruby>が<ruby>港<rt>みなと</rt></ruby>を出た。",
        "*だれ*も挘がなかった。",
    ]
    assert brought.body(2) == "船は夕方に帰った。"


def test_a_chinese_title_in_the_same_brackets_is_no_ruby(bring):
    brought = bring("第一回\n\n他读完了《西游记》。\n\n第二回\n\n船回来了。\n")
    assert brought.body() == "他读完了《西游记》。"
