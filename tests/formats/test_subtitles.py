import pytest

SRT = """1
00:00:01,000 --> 00:00:04,500
{\\an8}The tower was built
in the year

2
00:00:05,000 --> 00:00:08,500
<font color="#fff">1871</font>

3
00:00:08,600 --> 00:00:09,000
[gulls crying]

4
01:02:09,000 --> 01:02:12,500
- <i>Is it open?</i>
- Only if 2 < 3.
"""
ZOOM = """WEBVTT

1
00:00:01.000 --> 00:00:04.000
Ana Quill (she/her): Good morning, and welcome to

2
00:00:04.000 --> 00:00:06.000
Ana Quill (she/her): the committee. One thing: be brief.

3
00:00:06.500 --> 00:00:09.000
bo.tarn: The oven is broken
"""
TEAMS = """WEBVTT - Meeting

STYLE
::cue { color: red }

a1b2/17-0
00:01.000 --> 00:04.000 align:start
<v Quill, Ana>Bread &amp; cake are
late.</v>

NOTE check this
with Bo

a1b2/18-0
00:04.000 --> 00:06.000
<v.loud Bo Tarn>I know.</v>
"""
YOUTUBE = """WEBVTT
Kind: captions
Language: en

00:00:00.000 --> 00:00:02.000 align:start position:0%
\x20
today<00:00:00.500><c> we</c><00:00:01.000><c> plant</c>

00:00:02.000 --> 00:00:02.010 align:start position:0%
today we plant
\x20

00:00:02.010 --> 00:00:04.000 align:start position:0%
today we plant
the<00:00:02.500><c> beans</c>

00:00:04.000 --> 00:00:04.010 align:start position:0%
the beans
\x20

00:00:04.010 --> 00:00:06.000 align:start position:0%
the beans
in<00:00:04.500><c> rows</c>
"""


def said(files, name, content):
    sentences = files.one(name, content).sentences
    return [(s.text, s.location.time, s.location.speaker) for s in sentences if s.kind == "body"]


@pytest.mark.parametrize(
    "content",
    [
        SRT,
        SRT.replace("\n", "\r\n").encode("utf-16"),
        SRT.replace("\n", "\r\r\n"),
        SRT.replace("\n\n", "\n"),
        SRT.replace("\n", " \n\n"),
        SRT.replace(",", "."),
    ],
)
def test_srt(files, content):
    assert said(files, "a.srt", content) == [
        ("The tower was built in the year 1871", "00:00:01", None),
        ("Is it open?", "01:02:09", None),
        ("Only if 2 < 3.", "01:02:09", None),
    ]


def test_zoom(files):
    assert said(files, "transcript.txt", ZOOM) == [
        ("Good morning, and welcome to the committee.", "00:00:01", "Ana Quill (she/her)"),
        ("One thing: be brief.", "00:00:04", "Ana Quill (she/her)"),
        ("The oven is broken", "00:00:06", "bo.tarn"),
    ]


def test_teams(files):
    assert said(files, "a.vtt", TEAMS) == [
        ("Bread & cake are late.", "00:00:01", "Quill, Ana"),
        ("I know.", "00:00:04", "Bo Tarn"),
    ]


def test_scrolling_captions_are_read_once(files):
    assert files.one("a.vtt", YOUTUBE).text == "today we plant the beans in rows"


def test_a_colon_or_a_repeat_in_speech_stays(files):
    lines = ["Remember: lock the door.", "Never!", "Never!", "It is late."]
    content = "\n".join(f"0:00:0{n}.000,0:00:0{n}.900\n{line}\n" for n, line in enumerate(lines))
    assert files.body("a.sbv", content) == lines


def test_captions_without_times_are_refused(files):
    assert "no captions" in files.failure("a.srt", "Only words.")
