"""Links and QR codes that open a payment app with the payee and the amount filled in."""

import re
from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import quote, urlencode

import segno
from segno.helpers import make_epc_qr
from stdnum import iban

from tracker.money.amounts import Unit

_MOST_BY_SEPA = 999_999_999_99
# The IBAN prefixes of the SEPA schemes' countries. Territories such as Jersey and Réunion use their country's.
_SEPA_COUNTRIES = (
    "AD AL AT BE BG CH CY CZ DE DK EE ES FI FR GB GI GR HR HU IE IS IT LI LT LU LV MC MD ME MK MT NL NO PL PT RO RS "
    "SE SI SK SM VA"
)


class HandleError(ValueError):
    pass


@dataclass(frozen=True)
class Provider:
    name: str
    currencies: str
    pattern: str  # whatever people put before a handle, and then the handle as a group
    example: str
    link: str = ""
    whole_currencies: str = ""  # in which it refuses an amount with decimals

    def takes(self, currency: str) -> bool:
        return currency in self.currencies.split()

    def reaches(self, handle: str) -> bool:
        """False for a valid IBAN from outside SEPA. It is apart from `tidy` since stored data may hold one."""
        return bool(self.link) or handle[:2] in _SEPA_COUNTRIES.split()

    def tidy(self, text: str) -> str:
        """The bare handle, from it or from a pasted address."""
        text = text.strip() if self.link else iban.compact(text)
        if "/" in text:  # a shared profile address often ends in tracking parameters
            text = re.split(r"[?#]", text)[0]
        found = re.fullmatch(rf"(?:https?://)?(?:www\.)?{self.pattern}/?", text, re.IGNORECASE | re.ASCII)
        if not found:
            raise HandleError(f"That is not how {self.name} writes it. It should look like {self.example}.")
        if not self.link and not iban.is_valid(text):
            raise HandleError("That IBAN fails its check, so a character is wrong or missing.")
        return found[1]


PROVIDERS = {
    "venmo": Provider(
        "Venmo",
        "USD",
        r"(?:(?:account\.)?venmo\.com/(?:u/)?|@)?([\w-]{5,30})",
        "@your-name",
        "https://venmo.com/{handle}?txn=pay&amount={amount}",
    ),
    "paypal": Provider(
        "PayPal.me",
        "AUD BRL CAD CHF CZK DKK EUR GBP HKD HUF ILS JPY MXN NOK NZD PHP PLN SEK SGD THB TWD USD",
        r"(?:paypal\.me/|paypal\.com/paypalme/|@)?([a-z0-9]{1,20})",
        "paypal.me/yourname",
        "https://paypal.me/{handle}/{amount}{currency}",
        whole_currencies="HUF JPY TWD",
    ),
    "cashapp": Provider(
        "Cash App", "USD", r"(?:cash\.app/)?\$?([\w-]{1,20})", "$yourname", "https://cash.app/${handle}/{amount}"
    ),
    "upi": Provider("UPI", "INR", r"([\w.-]{2,60}@[a-z][a-z0-9]{1,30})", "name@bank", "upi://pay?pa={handle}&{rest}"),
    "sepa": Provider("SEPA", "EUR", r"([A-Z]{2}[0-9A-Z]{13,32})", "DE89 3704 0044 0532 0130 00"),
}


@dataclass(frozen=True)
class PayLink:
    provider: str
    handle: str
    link: str | None  # SEPA has only a code, which a banking app scans
    qr: str  # as a data: address


def pay_link(provider: Provider, handle: str, holder: str, amount: int, unit: Unit) -> PayLink | None:
    if provider.link:
        plain = unit.plain(amount)
        template = provider.link
        if unit.currency in provider.whole_currencies.split():
            whole, fraction = divmod(amount, 10**unit.digits)
            plain = str(whole)
            if fraction:  # rounding would ask for the wrong sum, so the payer types it
                template = template.partition("/{amount}")[0]
        rest = urlencode({"pn": holder, "am": plain, "cu": unit.currency}, quote_via=quote)
        link = template.format(handle=handle, amount=plain, currency=unit.currency, rest=rest)
        code = segno.make_qr(link)
    elif amount <= _MOST_BY_SEPA and provider.reaches(handle):
        link, code = None, make_epc_qr(holder, handle, Decimal(unit.plain(amount)), text="Settling up")
    else:
        return None
    return PayLink(provider.name, handle, link, code.svg_data_uri(scale=6, light="#fff"))
