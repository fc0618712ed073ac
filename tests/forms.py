"""Reading a page's form, to send it back as a browser would."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.select, self.textarea = [], None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type")
        if tag == "form":
            self.forms.append((given, {}))
        elif not self.forms:
            return
        fields = self.forms[-1][1]
        if tag == "input" and name and (kind not in ("checkbox", "radio") or "checked" in given):
            fields.setdefault(name, []).append(given.get("value", "on" if kind == "checkbox" else ""))
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in given or self.select not in fields):
            fields[self.select] = [given["value"]]
        elif tag == "textarea" and name:
            self.textarea, fields[name] = name, [""]

    def handle_data(self, data):
        if self.textarea:
            self.forms[-1][1][self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.select = self.textarea = None


def form_values(response, having):
    """The values of the page's last form that has a field of this name."""
    return [fields for _, fields in _Forms(response.text).forms if having in fields][-1]
