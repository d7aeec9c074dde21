"""The faults that a reader finds in the bytes of a case."""

from loopcheck.cassette.setup import Setup
from loopcheck.playback.render import sample_traffic
from loopcheck.rules import rules_of
from loopcheck.wire import get_dialect, read_response

HAVE_A_RULE = {rule.removeprefix("stream.") for rule in rules_of("stream")}


def faults_read(case, dialect):
    return {
        finding.rule.removeprefix("stream.")
        for sent in sample_traffic(Setup(case, dialect))
        if sent.status < 400
        for finding in read_response(get_dialect(dialect), sent.body).findings
    }
