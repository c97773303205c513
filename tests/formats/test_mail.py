from email.message import EmailMessage

import pytest

SAID = ["The café oven is broken again.", "A new one costs four thousand pounds."]
GMAIL = f"""Hi Bo,

{SAID[0]} A new one costs
four thousand pounds.

Kind regards,
Ana Quill
Head baker, Hobnail Bakery

On Sun, 2 Mar 2031 at 09:00, Bo Tarn <
bo@example.org> wrote:

> Is the oven working?
"""
OUTLOOK = f"""{" ".join(SAID)}

This email and any attachments are confidential and meant only for the
person to whom they are addressed, who should not pass them on.

________________________________
From: Bo Tarn <bo@example.org>
Sent: Sunday, March 2, 2031 9:00 AM
Subject: Oven

Is the oven working?
"""
INLINE = f"> Is it working?\n{SAID[0]}\n\n> And the cost?\n{SAID[1]}\n\n-- \nAna Quill\n"
GMAIL_HTML = f"""<div dir="ltr">Hi Bo,<div><br></div><div>{" ".join(SAID)}</div>
<div class="gmail_signature">Ana Quill bakes bread.</div></div><div class="gmail_quote">
<div class="gmail_attr">On Sun, 2 Mar 2031 at 09:00, Bo &lt;bo@example.org&gt; wrote:<br></div>
<blockquote class="gmail_quote"><div>Is the oven working?</div></blockquote></div>"""
OUTLOOK_HTML = f"""<html><head><style>p.MsoNormal {{margin:0}}</style></head><body>
<p class=MsoNormal>{" ".join(SAID)}<o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>
<div><p class=MsoNormal><b>From:</b> Bo Tarn<br><b>Sent:</b> Sunday<br><b>Subject:</b> Oven</p>
</div><p class=MsoNormal>Is the oven working?</p></body></html>"""


def mail(text, subject="Re: The café", **options):
    message = EmailMessage()
    message["From"] = "Zoë Quill <zoe@example.org>"
    message["Subject"] = subject
    message.set_content(text, **options)
    return message


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (GMAIL, {"cte": "quoted-printable"}),
        (GMAIL, {"cte": "base64", "charset": "iso-8859-15"}),
        (OUTLOOK, {"cte": "8bit", "charset": "windows-1252"}),
        (INLINE, {}),
        (f"Thanks,\n{SAID[0]}\n\nBest,\nAna\n\n{SAID[1]}", {}),
        (GMAIL_HTML, {"subtype": "html"}),
        (OUTLOOK_HTML, {"subtype": "html"}),
        (
            " ".join(SAID).replace("thous", "thous \n"),
            {"params": {"format": "flowed", "delsp": "yes"}},
        ),
    ],
)
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_only_what_the_sender_wrote_is_body(files, text, options, line_end):
    assert files.body("a.eml", bytes(mail(text, **options)).replace(b"\n", line_end)) == SAID


def test_the_subject_and_the_sender_are_the_citation(files):
    document = files.one("no-extension", bytes(mail(SAID[0])))
    assert document.metadata == {"from": "Zoë Quill <zoe@example.org>", "subject": "Re: The café"}
    location = document.sentences[-1].location
    assert (location.section, location.speaker) == ("Re: The café", "Zoë Quill")


def test_a_forwarded_message_is_the_content(files):
    assert files.body("a.eml", bytes(mail(OUTLOOK, "FW: Oven"))) == [*SAID, "Is the oven working?"]


def test_one_alternative_is_read_and_what_is_left_out_is_told(files):
    message = mail("See the HTML part.")
    message.add_alternative(OUTLOOK_HTML.replace("Is the oven working?", "Is it? " * 200), "html")
    message.add_attachment(b"%PDF-1.4", "application", "pdf", filename="quote.pdf")
    document = files.one("a.eml", bytes(message))
    assert [s.text for s in document.sentences if s.kind == "body"] == SAID
    assert "'quote.pdf' was not read" in document.warnings[0]
    assert "quotes earlier ones" in document.warnings[1]


def test_a_mailbox_gives_a_document_a_message(files):
    box = b"".join(b"From z@example.org Mon Mar  3 10:00:00 2031\n" + bytes(mail(s)) for s in SAID)
    assert [d.sentences[-1].text for d in files.read("a.mbox", box)] == SAID


def test_a_page_saved_as_one_file(files):
    message = mail(f"<nav>Home page.</nav><p>{SAID[0]}</p>", subtype="html")
    message.add_related(b"\x89PNG", "image", "png")
    assert files.body("a.mhtml", bytes(message)) == SAID[:1]


def test_messages_that_cannot_be_read(files):
    assert "no e-mail headers" in files.failure("a.eml", "Only words.")
    assert "damaged" in files.failure("a.eml", "Content-Type: text/plain; a*=b; a*0=c\n\nWords.")
    assert "limit" in files.failure("a.eml", "Content-Type: message/rfc822\n\n" * 5000)


def test_thanks_at_the_top_starts_no_signature(files):
    text = "From: a@x.test\n\nHi Bo,\nThanks,\n\nI agree.\n\n> Do you agree?\n"
    assert files.body("a.eml", text) == ["I agree."]


def test_the_words_of_others_are_never_cited_as_the_senders(files):
    document = files.one("a.eml", "From: a@x.test\n\n> The rent is late.\n")
    assert [(s.kind, s.location.speaker) for s in document.sentences] == [("body", None)]


@pytest.mark.parametrize("name", ["=?utf-8?q?R=C3=B6e=2C_Ann?=", '"Röe, Ann"'])
def test_a_senders_name_may_hold_a_comma(files, name):
    document = files.one("a.eml", f"From: {name} <a@x.test>\n\nI agree.\n")
    assert document.sentences[0].location.speaker == "Röe, Ann"
