"""Reading a page as a person does."""

import html
import re

from django.utils.html import strip_tags


def words(response):
    return " ".join(html.unescape(strip_tags(re.sub(r">", "> ", response.text))).split())
