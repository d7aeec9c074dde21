"""The first request, which tells a wrong URL, key or model from a provider that breaks rules."""

from dataclasses import replace

from loopcheck.data.text import clip
from loopcheck.runner.probe.client import ProbeClient
from loopcheck.runner.probe.prompts import asking
from loopcheck.runner.probe.target import Target
from loopcheck.wire import detect
from loopcheck.wire.reader import describe_failure

_NEWER_LIMIT = "max_completion_tokens"  # OpenAI's reasoning models take no other


def first_contact(client: ProbeClient) -> str:
    """What stands in the way of probing, in one sentence; empty where nothing does."""
    target = client.target
    request = replace(asking("Say hello."), max_tokens=min(16, client.budget.reply_tokens))
    [exchange] = client.send([request])
    if exchange.status == 400 and _NEWER_LIMIT in (exchange.reply.error or ""):
        target.limit_field = _NEWER_LIMIT
        [exchange] = client.send([request])
    status, url, said = exchange.status, target.url(request), clip(exchange.reply.error or "", 400)
    if not status and exchange.failure:
        return f"no response from {url}: {exchange.failure.words}. Check the base URL."
    if status >= 400:
        return f"{url} answered {said}. {_advice(status, said, target)}".strip()
    if status >= 300:
        return f"{url} answered HTTP {status}, and redirects are not followed. Give the final URL."
    spoken = detect(exchange.body)
    if spoken and spoken != target.dialect.name and exchange.failed:
        return f"{url} answered in {spoken}, not in {target.dialect.name}. Check the dialect."
    if not spoken and any(each.rule == "stream.not-a-reply" for each in exchange.reply.findings):
        page = describe_failure(exchange.body)
        return f"{url} answered with no model's reply, but with: {page}. {_advice(404, '', target)}"
    return ""


def _advice(status: int, said: str, target: Target) -> str:
    if status >= 500:
        return "The server cannot answer even a plain request; see its log, or try later."
    if status in (401, 403) or "api key" in said.lower().replace("_", " "):
        if target.api_key_env:
            return f"Check the API key in ${target.api_key_env}."
        return "No API key was sent: name the environment variable that holds one."
    if status in (402, 429):
        return "Check the account's quota, or try later."
    # Gemini's path names the model, and a server may quote a path that it does not know.
    if "model" in said.lower().replace("/v1beta/models/", "") or f"'{target.model}'" in said:
        return f"Check the model's name, {target.model!r}."
    if status not in (404, 405):
        return ""
    ending = target.dialect.base_path
    usual = f"ends in {ending}" if ending else "has no version at its end"
    return f"Check the base URL: for {target.dialect.name} it usually {usual}."
