"""Finds tools' names and arguments in text: in JSON, whole or broken, and in call markup."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from loopcheck.data.jsontext import JSON, STRICT, JSONObject, dumps, parse_or_none, same
from loopcheck.data.secrets.search import edited
from loopcheck.subjects.binding.edits import Splice, in_pieces, moved
from loopcheck.subjects.binding.fits import Fit

_MEMBER = r"""(?P<lead>[{,])\s*(?P<quote>["']?)(?P<key>[^\s"'{}:,]+)(?P=quote)\s*:\s*"""
_BROKEN_VALUE = re.compile(r""""(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|[^,}]*""")
_AFTER_VALUE = re.compile(r"\s*(?:[,}]|\Z)")
_DSML = r"[｜|]+DSML[｜|]+parameter"
# One argument in the markup of Qwen, GLM, DeepSeek and Kimi K3
_ELEMENTS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"<parameter=(?P<key>[^>]+)>\n?(?P<value>.*?)\n?</parameter>\n?",
        r"<arg_key>(?P<key>[^<]+)</arg_\w+>\s*<arg_value>(?P<value>.*?)</arg_value>\n?",
        rf'<{_DSML} name="(?P<key>[^"]+)" string="(?P<is_text>\w+)">(?P<value>.*?)</{_DSML}>\n?',
        r'<\|open\|>argument key="(?P<key>[^"]+)" type="(?P<type>\w+)"<\|sep\|>'
        r"(?P<value>.*?)<\|close\|>argument<\|sep\|>",
    )
]
_TYPES = {str: "string", bool: "boolean", list: "array", dict: "object"}


class Rewriter:
    """`fits` and `calls` are by the case's own names. `strangers` are changed only in markup."""

    def __init__(
        self,
        fits: Mapping[str, Fit],
        calls: Mapping[str, Sequence[JSONObject]],
        strangers: Mapping[str, Fit],
    ) -> None:
        self.fits, self._calls, self._named = fits, calls, {**strangers, **fits}
        # A name that is one word may be just that word, unless markup stands right before it.
        names = [
            (r"(?<![^\W_])(?<!\w_)" if name in fits and not name.isalpha() else r'(?<=[="\]>.`])')
            + re.escape(name)
            for name in sorted(self._named, key=len, reverse=True)
        ]
        either = "|".join(names) or "(?!)"
        self._names = re.compile(rf"(?:{either})(?![\w-])")
        self._marks = re.compile(rf"(?P<name>{self._names.pattern})|{_MEMBER}|<")

    def name(self, name: str) -> str:
        """Of a call, where a server's markup may stand around it."""
        return self.fits[name].name if name in self.fits else self.text(f'"{name}')[1:]

    def owner(self, name: str) -> str | None:
        found = self._names.search(f'"{name}')
        return name if name in self.fits else found[0] if found else None

    def text(self, text: str) -> str:
        return self.pieces([text])[0]

    def pieces(self, pieces: Sequence[str]) -> list[str]:
        text = "".join(pieces)
        return in_pieces(pieces, list(self._edits(text, None)) if self._names.search(text) else [])

    def arguments(self, owner: str | None, given: JSONObject) -> JSONObject:
        if owner is None or owner not in self.fits:  # a wrapper holds other calls
            text = dumps(given)
            return given if (new := self.text(text)) == text else parse_or_none(new) or given
        if not given and {} not in self._calls.get(owner, ()):  # they are lost, or yet to come
            return given
        return self.fits[owner].arguments({key: self.value(each) for key, each in given.items()})

    def value(self, value: JSON) -> JSON:
        """Markup inside a value names a tool so that a careless loop would run it."""
        is_markup = isinstance(value, str) and ("<" in value or "[" in value)
        return self.text(value) if is_markup else value

    def fragments(self, owner: str | None, pieces: Sequence[str]) -> list[str]:
        """The text of one call's arguments."""
        text, some = "".join(pieces), list(filter(None, pieces))
        if isinstance(inner := parse_or_none(text), str):  # encoded twice
            new = "".join(self.fragments(owner, [inner]))
            return in_pieces(pieces, [Splice(0, len(text), dumps(new))] if new != inner else [])
        grows = some[1:] and all(b.startswith(a) for a, b in pairwise(some))
        if grows and inner is None and some[0] != some[-1]:  # each repeats all so far
            edits = list(self._edits(some[-1], owner))
            return [edited(some[-1], edits)[: moved(len(piece), edits)] for piece in pieces]
        meant = self._calls.get(owner or "", ()) if inner is None else ()
        for whole in (spell(call) for call in meant for spell in (dumps, json.dumps)):
            if whole.startswith(text):  # it is cut short
                edits = list(self._edits(whole, owner))
                return in_pieces([*pieces, whole[len(text) :]], edits)[:-1]
        return in_pieces(pieces, list(self._edits(text, owner)))

    def _edits(self, text: str, owner: str | None) -> Iterator[Splice]:
        """Arguments belong to the tool that was named last."""
        fit, place, has_begun = self._named.get(owner or ""), 0, False
        while found := self._marks.search(text, place):
            place = found.end()
            if found["name"]:
                fit, has_begun = self._named[found[0]], False
                yield Splice(*found.span(), fit.name)
            elif fit and found["key"] in fit.homes:
                if found["lead"] == "{" and (has_begun := bool(fit.filled)):
                    yield Splice(found.start() + 1, found.start() + 1, dumps(fit.filled)[1:-1])
                place, edits = self._member(found, fit, has_begun)
                has_begun = has_begun or bool(fit.homes[found["key"]])
                yield from edits
            elif fit and (element := _element_at(text, found.start())):
                if element["key"] in fit.homes:
                    yield Splice(*element.span(), self._elements(element, fit, has_begun))
                    place, has_begun = element.end(), True
            elif found["key"]:
                place = found.start() + 1  # the key may be a tool's name

    def _member(self, found: re.Match[str], fit: Fit, has_begun: bool) -> tuple[int, list[Splice]]:
        """Where to go on, and the edits of one key with its value."""
        text, lead, start = found.string, found.start(), found.end()
        try:
            value, end = STRICT.raw_decode(text, start)
        except (ValueError, RecursionError):
            value, end = None, start
        is_whole = end > start and bool(_AFTER_VALUE.match(text, end))
        if not (home := fit.homes[found["key"]]):
            end = end if is_whole or not (rest := _BROKEN_VALUE.match(text, start)) else rest.end()
            return end, [Splice(lead + (found["lead"] == "{"), end, "")]
        edits = []
        if has_begun != (found["lead"] == ","):
            edits.append(Splice(lead + has_begun, lead + 1, "," * has_begun))
        edits.append(Splice(*found.span("key"), home.name))
        if not is_whole:
            return start, edits
        if (new := home.value(self.value(value))) == text[start:end]:
            edits += [Splice(start, start, '"'), Splice(end, end, '"')]
        elif not same(new, value):
            edits.append(Splice(start, end, dumps(new)))
        return end, edits

    def _elements(self, found: re.Match[str], fit: Fit, has_begun: bool) -> str:
        given = {} if has_begun else dict(fit.filled)
        if home := fit.homes[found["key"]]:
            known = (c.get(found["key"]) for calls in self._calls.values() for c in calls)
            value = next((v for v in known if _bare(v) == found["value"]), found["value"])
            given[home.name] = home.value(self.value(value))
        return "".join(_element_like(found, key, value) for key, value in given.items())


def _element_at(text: str, place: int) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(text, place) for pattern in _ELEMENTS)), None)


def _element_like(found: re.Match[str], key: str, value: JSON) -> str:
    is_text, kind = dumps(isinstance(value, str)), _TYPES.get(type(value), "number")
    parts = {"key": key, "is_text": is_text, "type": kind, "value": _bare(value)}
    spans = ((found.span(name), new) for name, new in parts.items() if name in found.re.groupindex)
    at = found.start()
    return edited(found[0], (Splice(start - at, end - at, new) for (start, end), new in spans))


def _bare(value: JSON) -> str:
    return value if isinstance(value, str) else dumps(value)
