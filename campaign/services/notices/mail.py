"""Handing a message to the mail server."""

from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.core.mail import send_mail

from tabletop.errors import InputError
from tabletop.text import is_printable

_LONGEST_REPLY = 300
_PERMANENT = range(500, 600)


class MailError(Exception):
    """A failure that may pass."""


def send(address: str, subject: str, body: str) -> None:
    """A refusal that RFC 5321 calls permanent is an `InputError`. No failure quotes an address: referees read them."""
    try:
        send_mail(" ".join(subject.split()), body, None, [address])
    except SMTPRecipientsRefused as error:
        raise _refusal(*next(iter(error.recipients.values()))) from None
    except SMTPResponseException as error:
        raise _refusal(error.smtp_code, error.smtp_error) from None
    except OSError as error:
        raise MailError(f"the mail server did not take the message ({_quoted(str(error))})") from None


def _refusal(code: int, reply: bytes | str) -> Exception:
    answer = f"{code} {_quoted(reply.decode(errors='replace') if isinstance(reply, bytes) else reply)}"
    if code in _PERMANENT:
        return InputError(f"The mail server refused the message: {answer}")
    return MailError(f"the mail server did not take the message ({answer})")


def _quoted(words: str) -> str:
    printable = "".join(letter if is_printable(letter) else " " for letter in words)
    return " ".join("(address)" if "@" in word else word for word in printable.split())[:_LONGEST_REPLY]
